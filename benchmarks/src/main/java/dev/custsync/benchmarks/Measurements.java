package dev.custsync.benchmarks;

import dev.custsync.benchmarks.peer.MySqlAlone;
import dev.custsync.benchmarks.report.Figure;
import dev.custsync.benchmarks.trial.Contender;
import dev.custsync.benchmarks.trial.Rig;
import dev.custsync.benchmarks.trial.Score;
import dev.custsync.benchmarks.trial.StoredRows;
import dev.custsync.benchmarks.trial.Trial;
import dev.custsync.benchmarks.trial.Trickle;
import dev.custsync.benchmarks.trial.Waiting;
import dev.custsync.sandbox.api.Behaviour;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** What is measured of custsync besides its throughput. */
final class Measurements {

    static final Duration NO_BOX = Duration.ofDays(1);

    private static final Contender RUNNING = new Contender.Custsync(Map.of(), false);
    private static final Contender SHORT_LINGER =
            new Contender.Custsync(Map.of("custsync.capture.linger", "20ms"), false);
    private static final int INSERTS_PER_SECOND = 25;

    private final Rig rig;
    private final double scale;

    Measurements(Rig rig, double scale) {
        this.rig = rig;
        this.scale = scale;
    }

    static Map<String, Function<Measurements, List<Figure>>> all() {
        Map<String, Function<Measurements, List<Figure>>> all = new LinkedHashMap<>();
        all.put("idle", Measurements::idle);
        all.put("freshness-idle", Measurements::freshnessWhenIdle);
        all.put("freshness-backfill", Measurements::freshnessDuringBackfill);
        all.put("freshness-defaults", measurements -> measurements.freshnessOnDefaults("auto"));
        all.put("freshness-poll", measurements -> measurements.freshnessOnDefaults("poll"));
        all.put("ten-times", Measurements::tenTimesTheRows);
        all.put("replay", Measurements::replay);
        return all;
    }

    private List<Figure> idle() {
        try (Trial trial = new Trial(rig, Scenario.STEADY, 100)) {
            Score start = trial.run(RUNNING, NO_BOX);
            trial.api().resetRecord();
            int inserts = (int) scaled(1_000);
            Trickle.run(trial.schema(), 100, inserts);
            StoredRows.check(trial.schema(), 100L + inserts);
            double idsPerCall = trial.api().record().meanIdsPerCall();
            // The compiler is still at work just after a start.
            Waiting.pause(Duration.ofMillis(scaled(8_000)));
            Instant from = Instant.now();
            double before = trial.cpuSeconds();
            Waiting.pause(Duration.ofMillis(scaled(12_000)));
            double share = (trial.cpuSeconds() - before) / Waiting.seconds(from, Instant.now());
            return List.of(
                    new Figure("From `run` to the first call", start.secondsToFirstCall(), "s"),
                    new Figure("Ids per call at 100 inserts/s", idsPerCall, ""),
                    new Figure("CPU when idle", 100 * share, "% of a core"));
        }
    }

    private List<Figure> freshnessWhenIdle() {
        try (Trial trial = new Trial(rig, Scenario.STEADY, 100)) {
            trial.run(SHORT_LINGER, NO_BOX);
            return freshness(trial, "when idle");
        }
    }

    private List<Figure> freshnessOnDefaults(String mode) {
        try (Trial trial = new Trial(rig, Scenario.STEADY, 100)) {
            trial.run(new Contender.Custsync(Map.of("custsync.capture.mode", mode), false), NO_BOX);
            return freshness(trial, "with the default linger and capture mode " + mode);
        }
    }

    private List<Figure> freshnessDuringBackfill() {
        long rows = 150_000 + scaled(300_000);
        try (Trial trial = new Trial(rig, Scenario.STEADY, rows)) {
            SHORT_LINGER.start(trial);
            trial.awaitFirstCall();
            List<Figure> figures = freshness(trial, "during a backfill");
            if (trial.api().record().idsAnswered() >= rows) {
                throw new IllegalStateException("the backfill ended before the inserts did");
            }
            return figures;
        }
    }

    /** The first two seconds of inserts load classes, and are left out. */
    private List<Figure> freshness(Trial trial, String when) {
        Trickle.run(trial.schema(), INSERTS_PER_SECOND, 2 * INSERTS_PER_SECOND);
        List<Double> lags = Trickle.run(trial.schema(), INSERTS_PER_SECOND, (int) scaled(300));
        StoredRows.checkDetails(trial.schema());
        return IntStream.of(50, 99)
                .mapToObj(percent -> new Figure(
                        "Freshness " + when + ", p" + percent + " of " + lags.size()
                                + " inserts, beyond the API's latency",
                        1e3 * lags.get((lags.size() * percent + 99) / 100 - 1) - Scenario.LATENCY.toMillis(),
                        "ms"))
                .toList();
    }

    private List<Figure> tenTimesTheRows() {
        long rows = scaled(80_000);
        double once = secondsFor(rows);
        double tenTimes = secondsFor(10 * rows);
        return List.of(
                new Figure(rows + " rows from an instant API", once, "s"),
                new Figure("Ten times the rows, in the same heap", tenTimes / once, "times as long"));
    }

    private double secondsFor(long rows) {
        try (Trial trial = new Trial(rig, Behaviour.instant(), rows)) {
            return trial.run(Contender.Custsync.DEFAULTS, NO_BOX).seconds();
        }
    }

    /** Both write the same rows into an empty {@code cust_detail}. The replay's time includes its command's start. */
    private List<Figure> replay() {
        long rows = scaled(400_000);
        double replay;
        try (Trial trial = new Trial(rig, Behaviour.instant(), rows)) {
            trial.run(RUNNING, NO_BOX);
            trial.schema().execute("TRUNCATE cust_detail");
            trial.api().resetRecord();
            Instant from = Instant.now();
            trial.command("replay", "--wait");
            replay = rows / Waiting.seconds(from, Instant.now());
            StoredRows.check(trial.schema(), rows);
            if (trial.api().record().calls() > 0) {
                throw new IllegalStateException("the replay called the API");
            }
        }
        double alone = detailsAlone(rows);
        return List.of(
                new Figure("Replay of " + rows + " rows", replay, "rows/s"),
                new Figure("MySQL alone, writing only those details", alone, "rows/s"),
                new Figure("Replay beside MySQL alone", 100 * replay / alone, "%"));
    }

    private double detailsAlone(long rows) {
        try (Trial trial = new Trial(rig, Behaviour.instant(), rows)) {
            Contender.parse("mysql-alone:mark=0").start(trial);
            double seconds = Waiting.seconds(
                    trial.awaitFirstCall(), Instant.parse(trial.process().awaitLine(MySqlAlone.FINISHED)));
            return StoredRows.checkDetails(trial.schema()) / seconds;
        }
    }

    private long scaled(long full) {
        return Math.max(1, Math.round(full * scale));
    }
}
