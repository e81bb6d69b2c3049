package dev.custsync.enrichment.limit;

import java.time.Duration;

/**
 * Finds how hard the API may be called. It has no thread and no clock: times are {@code nanoTime} values, and the
 * classes behind it count seconds from its making. Not thread-safe.
 *
 * <p>An API shows its limit in one of four ways, and one class reads each: it refuses calls above a concurrency
 * ({@link ConcurrencySearch}) or above a rate ({@link RateSearch}), it slows down ({@link QueueWatch}), or it fails
 * ({@link FailureWatch}).
 *
 * <p>Netflix's concurrency-limits does not fit. Its AIMD gives up a fixed share on every drop and climbs back by ones,
 * where a refusal names the capacity exactly; its Gradient2 ignores drops and lets its baseline follow a standing
 * queue; and none of its limits knows a rate or Retry-After.
 */
public final class AdaptiveLimit {

    /** A longer Retry-After counts as this long, so that one wrong header cannot stop the work for good. */
    public static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(10);

    public enum Result {
        ANSWERED,
        THROTTLED,
        /** Errors and timeouts, which may or may not be due to load. */
        FAILED
    }

    private final long origin;
    private final ConcurrencySearch slots = new ConcurrencySearch();
    private final RateSearch rate = new RateSearch();
    private final QueueWatch queue = new QueueWatch();
    private final FailureWatch failures = new FailureWatch();
    private final RateCeiling rateCeiling = new RateCeiling();
    private int ceiling;
    private double quietUntil;

    /** Allows no call until {@link #ceilings} has been called. */
    public AdaptiveLimit(long now) {
        origin = now;
    }

    /** This replica's share of the user's ceilings. Concurrency may be 0, and the rate infinite. */
    public void ceilings(int concurrency, double callsPerSecond) {
        ceiling = concurrency;
        rateCeiling.set(callsPerSecond);
    }

    /** Calls allowed in flight now; never above the ceiling. */
    public int concurrency() {
        return Math.min(ceiling, Math.min(slots.limit(), queue.limit()));
    }

    /** 0 if a call may start now as far as pacing and Retry-After go; else how long to wait. */
    public long nanosUntilNext(long now) {
        double next =
                Math.max(Math.max(quietUntil, rateCeiling.nextStart()), Math.max(slots.nextStart(), rate.nextStart()));
        return (long) Math.max(0, (next - seconds(now)) * 1e9);
    }

    /** {@code inFlight} includes this call. */
    public Ticket started(long now, int inFlight) {
        Ticket ticket = new Ticket(seconds(now), inFlight, rate.isPacing() && inFlight < concurrency());
        rateCeiling.started(ticket.startedAt());
        slots.started(ticket);
        rate.started(ticket);
        queue.started(ticket, concurrency());
        return ticket;
    }

    /** {@code retryAfter} is zero if the API named no wait. */
    public void ended(Ticket ticket, long now, Result result, Duration retryAfter) {
        double time = seconds(now);
        double pause =
                (retryAfter.compareTo(LONGEST_RETRY_AFTER) > 0 ? LONGEST_RETRY_AFTER : retryAfter).toNanos() / 1e9;
        quietUntil = Math.max(quietUntil, time + pause);
        rateCeiling.ended(ticket.startedAt(), time);
        queue.ended(ticket, time, result == Result.ANSWERED);
        slots.stayNear(queue.limit());
        switch (result) {
            case ANSWERED -> {
                slots.answered(ticket, time, !queue.isSlow(time - ticket.startedAt()));
                rate.answered(ticket);
                failures.answered(ticket);
            }
            case THROTTLED -> throttled(ticket, time, pause);
            case FAILED -> {
                if (pause > 0) {
                    throttled(ticket, time, pause);
                } else {
                    failed(ticket, time);
                }
            }
        }
    }

    /**
     * Slots are the better control, as they waste nothing when latencies vary. The rate takes over where fewer slots
     * cannot help, and where there is a Retry-After, which makes their frequent probes too dear.
     */
    private void throttled(Ticket ticket, double now, double pause) {
        rate.notAccepted();
        if (pause == 0 && !ticket.paced() && Math.max(ticket.inFlight(), slots.limit()) > 1) {
            slots.refused(ticket, now);
            if (!slots.isBaffled()) {
                return;
            }
        }
        slots.standAside();
        rate.refused(ticket, now, pause);
    }

    private void failed(Ticket ticket, double now) {
        switch (failures.failed(ticket, now)) {
            case OVERLOAD -> slots.refused(ticket, now);
            case NOT_OVERLOAD_AFTER_ALL -> slots.climbAgain();
            case NOISE -> {}
        }
    }

    private double seconds(long now) {
        return (now - origin) / 1e9;
    }
}
