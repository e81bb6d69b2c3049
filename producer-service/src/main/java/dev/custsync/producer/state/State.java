package dev.custsync.producer.state;

import dev.custsync.model.Rate;
import java.math.BigInteger;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * The installation's state, as {@code custsync_state} holds it.
 *
 * @param firstKey the highest key at the first start: rows up to it are no new customers
 * @param capturedKey capture has dealt with the keys up to this one
 * @param floor sweeps and catch-up skip the keys up to this one
 * @param budgetCalls the calls that runs have made or queued on {@code budgetDay}
 */
public record State(
        @Nullable String clusterId,
        BigInteger firstKey,
        BigInteger capturedKey,
        BigInteger floor,
        long settledBefore,
        boolean paused,
        @Nullable Integer maxConcurrency,
        @Nullable Rate maxRate,
        @Nullable LocalDate budgetDay,
        long budgetCalls,
        Notes notes) {

    /**
     * What the leader leaves for any replica to report.
     *
     * @param captureMode {@code binlog} or {@code poll}
     * @param capture why capture polls
     * @param waiting why the leader publishes nothing
     */
    public record Notes(
            @Nullable String captureMode,
            @Nullable String capture,
            @Nullable String waiting) {}
}
