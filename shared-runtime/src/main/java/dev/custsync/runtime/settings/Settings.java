package dev.custsync.runtime.settings;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Everything under {@code custsync}. */
public record Settings(
        @DefaultValue("custsync") String name,
        @DefaultValue(".custsync") String dataDir,
        @Nullable String adminToken,
        @Nullable Integer parallelism,
        @DefaultValue("all") ExistingRows existingRows,
        @DefaultValue Capture capture,
        @DefaultValue Runs runs,
        @DefaultValue SourceSettings source,
        @DefaultValue TargetSettings target,
        @DefaultValue ApiSettings api) {

    private static final int DEFAULT_PARALLELISM = 6;

    public enum ExistingRows {
        ALL,
        ON_REQUEST
    }

    public record Capture(
            @DefaultValue("auto") Mode mode,
            @DefaultValue("1s") Duration linger) {

        public enum Mode {
            AUTO,
            BINLOG,
            POLL
        }

        public Capture {
            Checks.between("capture.linger", linger, Duration.ZERO, Duration.ofHours(1));
        }
    }

    public record Runs(
            @DefaultValue("1m") Duration sweepInterval,
            @Nullable Long maxCallsPerDay,
            @Nullable Long maxRowsPerSecond) {

        public Runs {
            Checks.between("runs.sweep-interval", sweepInterval, Duration.ofMillis(100), Duration.ofDays(365));
            Checks.between("runs.max-calls-per-day", maxCallsPerDay, 0, 1_000_000_000_000L);
            Checks.between("runs.max-rows-per-second", maxRowsPerSecond, 1, 1_000_000_000);
        }
    }

    public Settings {
        Checks.that(
                name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,39}"),
                "name",
                "starts the names of topics, so use at most 40 letters, digits, - and _.");
        Checks.that(
                adminToken == null || adminToken.strip().matches("[ -~]*"),
                "admin-token",
                "travels in an HTTP header, so use ASCII letters, digits and punctuation alone.");
        Checks.between("parallelism", parallelism, 1, 256);
        Checks.that(
                parallelism == null || parallelism <= api.maxConcurrency(),
                "parallelism",
                "is above custsync.api.max-concurrency, which would leave partitions without a call. Lower or remove it.");
    }

    /** Partitions of each topic, and consumers of requests. */
    public int partitions() {
        return parallelism != null ? parallelism : Math.min(DEFAULT_PARALLELISM, api.maxConcurrency());
    }

    @Override
    public String toString() {
        return "Settings of " + name;
    }
}
