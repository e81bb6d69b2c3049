package dev.custsync.model;

import org.jspecify.annotations.Nullable;

/** What one process says about itself in the control topic. Counts run from the start of that process. */
public sealed interface ReplicaState extends Message {

    /** Why the replica is not working at full speed, if there is a reason. */
    @Nullable
    Wait waiting();

    /** A cause in plain words, such as "the API has answered 401", and when it began, in milliseconds since 1970. */
    record Wait(String reason, long since) {}

    /**
     * An enrichment replica.
     *
     * @param limit the calls that it allows in flight now
     * @param refused the calls that the API throttled
     * @param extraRunCalls the calls for runs beyond one for each request: retries, splits and witnesses
     */
    record Enrichment(
            int v,
            int partitions,
            int inFlight,
            int limit,
            long calls,
            long refused,
            long extraRunCalls,
            @Nullable Wait waiting)
            implements ReplicaState {

        public static final String KEY_PREFIX = "enrichment/";
    }

    /**
     * A writer replica.
     *
     * @param stored the outcomes that it has written
     * @param unfit nearly no answer fits the table, so buying more would be a waste; {@code waiting} says why
     */
    record Writer(
            int v, long stored, boolean unfit, @Nullable Wait waiting) implements ReplicaState {

        public static final String KEY_PREFIX = "writer/";
    }
}
