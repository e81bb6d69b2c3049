package dev.custsync.producer.scan;

import java.time.Duration;
import java.util.function.Supplier;

/** How many rows one statement may cover. It follows the time that statements take, whatever a filter costs. */
public final class Stride {

    private static final int SHORTEST = 20;
    private static final int LONGEST = 50_000;
    private static final long TARGET_NANOS = Duration.ofMillis(40).toNanos();

    private int rows = 500;

    public int rows() {
        return rows;
    }

    /** Runs one step of {@link #rows()} rows, and learns from its time. */
    public <T> T timed(Supplier<T> step) {
        long start = System.nanoTime();
        long nanos = Long.MAX_VALUE;
        try {
            T result = step.get();
            nanos = System.nanoTime() - start;
            return result;
        } finally {
            took(nanos);
        }
    }

    /** Covering more than this would be wasted, because the step's rows did not all fit. */
    public void atMost(int useful) {
        rows = Math.max(SHORTEST, Math.min(rows, useful));
    }

    void took(long nanos) {
        double factor = Math.max(0.25, Math.min(2, (double) TARGET_NANOS / Math.max(1, nanos)));
        rows = (int) Math.max(SHORTEST, Math.min(LONGEST, rows * factor));
    }
}
