package dev.custsync.writer.store;

import java.util.EnumMap;
import java.util.Map;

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

    public int of(Result result) {
        return counts.getOrDefault(result, 0);
    }

    void count(Result result) {
        counts.merge(result, 1, Integer::sum);
    }

    void add(Tally other) {
        other.counts.forEach((result, count) -> counts.merge(result, count, Integer::sum));
    }
}
