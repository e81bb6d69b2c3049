package dev.custsync.benchmarks.trial;

import dev.custsync.sandbox.api.CallRecord;

/**
 * How one trial went, from the first call on.
 *
 * @param rows the rows that were marked
 * @param boxed whether the time box ended it early
 * @param secondsToFirstCall from the launch of its process
 */
public record Score(
        String contender,
        long rows,
        boolean boxed,
        double seconds,
        double secondsToFirstCall,
        CallRecord calls,
        Cpu cpu) {

    /** CPU seconds. The contender's include its broker's. */
    public record Cpu(double contender, double database, double api) {
        Cpu minus(Cpu earlier) {
            return new Cpu(contender - earlier.contender, database - earlier.database, api - earlier.api);
        }
    }

    public double rowsPerSecond() {
        return rows / seconds;
    }
}
