package dev.custsync.cli.progress;

import static dev.custsync.cli.progress.Words.count;
import static dev.custsync.cli.progress.Words.number;
import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.status.ReplayView;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.status.Status;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The status in words. */
public final class StatusText {

    private StatusText() {}

    /** Done, rate and ETA, or why it is waiting. */
    public static String line(Status status) {
        Status.Rows rows = status.rows();
        List<String> parts = new ArrayList<>();
        parts.add((rows.estimate() ? "~" : "") + number(rows.done()) + " of " + number(rows.total()) + " done");
        if (rows.notFound() > 0) {
            parts.add(number(rows.notFound()) + " not found");
        }
        if (rows.failed() > 0) {
            parts.add(number(rows.failed()) + " failed");
        }
        ReplayView replay = status.replay();
        if (replay != null) {
            parts.add("replay " + Words.percent(replay.progress()));
        }
        if (status.state().equals(Status.WORKING)) {
            parts.add(speed(status));
            parts.add(status.api().inFlight() + "/" + status.api().limit() + " calls in flight");
        } else if (status.waiting().isEmpty()) {
            parts.add("waiting for new customers");
        } else {
            parts.add(reason(status.waiting().get(0)));
        }
        return Words.plain(String.join(", ", parts));
    }

    public static String full(Status status) {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("State", status.state()));
        status.waiting().forEach(wait -> lines.add(List.of("Waiting", reason(wait))));
        lines.add(List.of("Rows", rows(status.rows())));
        lines.add(List.of("Speed", speed(status)));
        status.runs().forEach(run -> lines.add(List.of("Run " + run.id(), run(run))));
        if (status.replay() != null) {
            lines.add(List.of("Replay", replay(status.replay())));
        }
        lines.add(List.of("Lag", lag(status.lag())));
        lines.add(List.of("Calls", calls(status.api())));
        lines.add(List.of("Limits", limits(status.api())));
        Status.Capture capture = status.capture();
        lines.add(List.of(
                "Capture",
                requireNonNullElse(capture.mode(), "none") + (capture.note() == null ? "" : ": " + capture.note())));
        Status.Services services = status.services();
        lines.add(List.of(
                "Services",
                (services.leader() ? "a" : "no") + " producer leads, " + services.enrichment() + " enrichment, "
                        + services.writer() + " writer"));
        long letters = requireNonNullElse(status.deadLetters(), 0L);
        if (letters > 0) {
            lines.add(List.of("Dead letters", number(letters) + "; 'custsync failures --dead-letters' shows them"));
        }
        return Words.table(lines);
    }

    private static String run(RunView run) {
        return run.kind() + ", " + run.state() + ", " + count(run.requested(), "row") + " requested ("
                + Words.percent(run.progress()) + ")";
    }

    private static String replay(ReplayView replay) {
        return number(replay.read()) + " of " + count(replay.total(), "message") + " read ("
                + Words.percent(replay.progress()) + ")";
    }

    private static String reason(Status.Wait wait) {
        // The time belongs to the cause, and any advice follows it.
        Instant since = wait.since();
        return since == null ? wait.reason() : wait.reason().replaceFirst("(?=; |$)", " since " + Words.time(since));
    }

    private static String speed(Status status) {
        Long eta = status.etaSeconds();
        return Words.rate(status.rowsPerSecond()) + " rows/s" + (eta == null ? "" : ", ETA " + Words.duration(eta));
    }

    public static String rows(Status.Rows rows) {
        return number(rows.pending()) + " pending, " + number(rows.done()) + " done, " + number(rows.notFound())
                + " not found, " + number(rows.failed()) + " failed" + (rows.estimate() ? " (estimates)" : "");
    }

    private static String lag(Status.Lag lag) {
        if (lag.producer() == null || lag.live() == null || lag.backfill() == null || lag.writer() == null) {
            return "unknown";
        }
        return count(lag.producer(), "row") + " to request, " + number(lag.live()) + " live and "
                + number(lag.backfill()) + " backfill calls to make, " + count(lag.writer(), "outcome") + " to write";
    }

    private static String calls(Status.Api api) {
        return api.inFlight() + " in flight of " + api.limit() + " allowed, " + Words.rate(api.callsPerSecond())
                + "/s, " + number(api.calls()) + " spent since enrichment started, " + number(api.refused())
                + " throttled";
    }

    private static String limits(Status.Api api) {
        return "concurrency " + limit(api.concurrencyLimit(), api.maxConcurrency()) + ", rate "
                + limit(api.rateLimit(), api.maxRate());
    }

    private static String limit(@Nullable Object operators, @Nullable Object ceiling) {
        String bySettings = requireNonNullElse(ceiling, "unlimited").toString();
        return operators == null ? bySettings : operators + " (settings: " + bySettings + ")";
    }
}
