package dev.custsync.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the leading producer tells every replica. The database holds the original, so losing this loses nothing.
 *
 * @param concurrency the operator's limit, in force where it is below {@code api.max-concurrency}
 * @param rate the operator's limit, in force where it is below {@code api.max-rate}
 * @param runsHeld today's calls for runs are spent; only captured rows go on
 * @param cancelledRuns runs whose waiting requests are dropped
 * @param settledBefore every request with a lower stamp has been dealt with, so reading it again buys nothing
 */
public record Control(
        int v,
        boolean paused,
        @Nullable Integer concurrency,
        @Nullable Rate rate,
        boolean runsHeld,
        Set<Long> cancelledRuns,
        long settledBefore)
        implements Message {

    /** Its key in the control topic. */
    public static final String KEY = "control";

    public Control {
        cancelledRuns = Set.copyOf(cancelledRuns);
    }

    public boolean drops(Request request) {
        return request.at() < settledBefore || cancelledRuns.contains(request.run());
    }
}
