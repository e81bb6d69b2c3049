package dev.custsync.producer.admin.steer;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.status.Status;
import dev.custsync.producer.run.Run;
import dev.custsync.runtime.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How fast a run can go, and why.
 *
 * @param basis ends the sentence "The time ..."
 */
record Pace(double rowsPerSecond, String basis) {

    private static final double ASSUMED_CALL_SECONDS = 0.2;
    private static final int ASSUMED_CONCURRENCY = 20;
    private static final int FEWEST_TIMED_ROWS = 500;

    /** The speed that has been seen, unless a limit is lower. {@code latest} are the runs, the newest first. */
    static Pace of(Settings settings, Status status, List<Run> latest) {
        Status.Api api = status.api();
        int batch = settings.api().batchSize();
        List<Pace> paces = new ArrayList<>(List.of(seen(status, latest).orElseGet(() -> assumed(api, batch))));
        Stream.of(api.maxRate(), api.rateLimit())
                .filter(Objects::nonNull)
                .forEach(rate ->
                        paces.add(new Pace(rate.perSecond() * batch, "follows from the rate limit of " + rate)));
        Long rows = settings.runs().maxRowsPerSecond();
        if (rows != null) {
            paces.add(new Pace((double) rows, "follows from runs.max-rows-per-second"));
        }
        return Collections.min(paces, Comparator.comparingDouble(Pace::rowsPerSecond));
    }

    private static Optional<Pace> seen(Status status, List<Run> latest) {
        if (status.rowsPerSecond() > 0 && requireNonNullElse(status.lag().backfill(), 0L) > 0) {
            return Optional.of(new Pace(status.rowsPerSecond(), "is at the present speed"));
        }
        return latest.stream()
                .filter(run -> run.status() == Run.Status.FINISHED
                        && !run.kind().isRetry()
                        && run.requested() >= FEWEST_TIMED_ROWS)
                .findFirst()
                .map(run -> new Pace(
                        1e3
                                * run.requested()
                                / Math.max(
                                        1,
                                        Duration.between(run.createdAt(), requireNonNull(run.endedAt()))
                                                .toMillis()),
                        "is at the speed of run " + run.id() + ", from its start to its end"));
    }

    private static Pace assumed(Status.Api api, int batch) {
        int calls = Math.min(
                ASSUMED_CONCURRENCY,
                Math.min(api.maxConcurrency(), requireNonNullElse(api.concurrencyLimit(), Integer.MAX_VALUE)));
        return new Pace(
                calls * batch / ASSUMED_CALL_SECONDS,
                "is a guess, for calls of 200 ms and " + calls
                        + " at once; after a trial with --limit it rests on a measurement");
    }
}
