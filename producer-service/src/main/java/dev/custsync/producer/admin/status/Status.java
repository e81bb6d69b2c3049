package dev.custsync.producer.admin.status;

import dev.custsync.model.Rate;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The reply of {@code GET /api/status}. {@code openapi.yaml} describes each field. */
public record Status(
        String name,
        Instant at,
        String state,
        List<Wait> waiting,
        Rows rows,
        double rowsPerSecond,
        @Nullable Long etaSeconds,
        Lag lag,
        Api api,
        boolean paused,
        Capture capture,
        Services services,
        List<RunView> runs,
        @Nullable ReplayView replay,
        long heldAnswers,
        @Nullable Long deadLetters) {

    public static final String WORKING = "working";
    public static final String IDLE = "idle";
    public static final String PAUSED = "paused";
    public static final String WAITING = "waiting";

    public record Wait(String reason, @Nullable Instant since) {}

    public record Rows(
            long total, long pending, long done, long notFound, long failed, long heldBack, boolean estimate) {}

    public record Lag(
            @Nullable Long producer,
            @Nullable Long live,
            @Nullable Long backfill,
            @Nullable Long writer) {}

    public record Api(
            int inFlight,
            int limit,
            long calls,
            long refused,
            double callsPerSecond,
            int maxConcurrency,
            @Nullable Rate maxRate,
            @Nullable Integer concurrencyLimit,
            @Nullable Rate rateLimit) {}

    public record Capture(@Nullable String mode, @Nullable String note) {}

    public record Services(boolean database, boolean kafka, boolean leader, int enrichment, int writer) {}
}
