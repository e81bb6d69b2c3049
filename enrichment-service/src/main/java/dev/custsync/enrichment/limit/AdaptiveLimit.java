package dev.custsync.enrichment.limit;

import java.time.Duration;

/** Finds how hard the API may be called. Times are {@code nanoTime} values. Not thread-safe. */
public final class AdaptiveLimit {

    public enum Result {
        ANSWERED,
        THROTTLED,
        /** Errors and timeouts, which may or may not be due to load. */
        FAILED
    }

    private int ceiling = 1;
    private long interval;
    private double limit = 4;
    private boolean starting = true;
    private long next;
    private long cutAt;

    public AdaptiveLimit(long now) {
        next = now;
        cutAt = now;
    }

    /** This replica's share of the user's ceilings. Concurrency may be 0, and the rate infinite. */
    public void ceilings(int concurrency, double callsPerSecond) {
        ceiling = concurrency;
        interval = (long) (1e9 / callsPerSecond);
    }

    /** Calls allowed in flight now; never above the ceiling. */
    public int concurrency() {
        return Math.min(ceiling, (int) limit);
    }

    /** 0 if a call may start now as far as pacing and Retry-After go; else how long to wait. */
    public long nanosUntilNext(long now) {
        return Math.max(0, next - now);
    }

    /** {@code inFlight} includes this call. */
    public Ticket started(long now, int inFlight) {
        next = now + interval;
        return new Ticket(now, inFlight);
    }

    /** {@code retryAfter} is zero if the API named no wait. */
    public void ended(Ticket ticket, long now, Result result, Duration retryAfter) {
        if (result == Result.ANSWERED) {
            limit = Math.max(1, Math.min(ceiling, limit + (starting ? 1 : 1 / limit)));
        } else if (result == Result.THROTTLED) {
            next = now + Math.max(next - now, Math.min(retryAfter.toSeconds(), 3600) * 1_000_000_000L);
            if (ticket.startedAt() - cutAt >= 0) {
                limit = Math.max(1, ticket.inFlight() * 0.9);
                starting = false;
                cutAt = now;
            }
        }
    }
}
