package dev.custsync.producer.run;

/**
 * Notices sweeps that keep finding as many rows as the one before: ids that get no verdict, such as those that the API
 * forbids. Asking for them every minute would never stop costing calls.
 */
final class Repeats {

    private static final int MOST_INTERVALS = 64;

    private long rows;
    private int intervals = 1;

    void finished(long requested) {
        intervals = requested > 0 && requested == rows ? Math.min(MOST_INTERVALS, 2 * intervals) : 1;
        rows = requested;
    }

    /** How many sweep intervals to wait before the next. */
    int intervals() {
        return intervals;
    }
}
