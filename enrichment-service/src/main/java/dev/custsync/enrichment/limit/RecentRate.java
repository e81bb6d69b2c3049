package dev.custsync.enrichment.limit;

/** Calls per second over about the last half second: a count and its time span, both fading with age. */
final class RecentRate {

    private static final double MEMORY_SECONDS = 0.5;

    private double calls;
    private double seconds;
    private double last = Double.NaN;

    void add(double now) {
        double fade = Double.isNaN(last) ? 1 : Math.exp((last - now) / MEMORY_SECONDS);
        calls = calls * fade + 1;
        seconds = seconds * fade + MEMORY_SECONDS * (1 - fade);
        last = now;
    }

    void takeBack() {
        calls = Math.max(1, calls - 1);
    }

    double perSecond() {
        return calls / Math.max(seconds, MEMORY_SECONDS / 10);
    }
}
