package dev.custsync.writer.store;

import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How many outcomes came to what. */
public final class Tally {

    public enum Result {
        /** Its details, or later ones, are in the table. */
        DONE,
        NOT_FOUND,
        FAILED,
        /** The answer does not fit the columns. */
        UNFIT,
        /** It waits in {@code custsync_held} for a lock to go, or for pointers that match. */
        HELD,
        /** Its row is deleted, out of scope, another customer's by now, or further along. */
        SKIPPED
    }

    private final Map<Result, Integer> counts = new EnumMap<>(Result.class);
    private @Nullable String problem;

    /** Why one of the unfit answers does not fit. */
    public @Nullable String problem() {
        return problem;
    }

    void problem(String reason) {
        problem = reason;
    }

    public int of(Result result) {
        return counts.getOrDefault(result, 0);
    }

    void count(Result result) {
        counts.merge(result, 1, Integer::sum);
    }

    void add(Tally other) {
        problem = other.problem == null ? problem : other.problem;
        other.counts.forEach((result, count) -> counts.merge(result, count, Integer::sum));
    }
}
