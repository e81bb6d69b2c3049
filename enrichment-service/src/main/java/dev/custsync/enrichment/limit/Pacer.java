package dev.custsync.enrichment.limit;

/** Spaces calls evenly. A caller that was woken late may catch up, but only by a little. */
final class Pacer {

    private final double catchUp;
    private double last = Double.NEGATIVE_INFINITY;

    /** {@code catchUp} is the most lateness, in seconds, that is made good. */
    Pacer(double catchUp) {
        this.catchUp = catchUp;
    }

    double nextStart(double perSecond) {
        return last == Double.NEGATIVE_INFINITY ? last : last + 1 / perSecond;
    }

    void started(double now, double perSecond) {
        last = Math.max(Math.min(nextStart(perSecond), now), now - catchUp);
    }
}
