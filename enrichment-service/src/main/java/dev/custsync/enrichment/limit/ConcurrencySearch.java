package dev.custsync.enrichment.limit;

/**
 * Finds the number of calls in flight above which the API refuses.
 *
 * <p>Each refused call was one too many, so each takes one slot away, and the limit lands on the capacity, not below.
 * It then probes one higher, and triples the step each time a call at the top is answered. Every refusal postpones the
 * next probe by a number of answers, which bounds the share of refused calls whatever the capacity.
 */
final class ConcurrencySearch {

    private static final int FIRST_LIMIT = 8;
    private static final int ANSWERS_PER_REFUSAL = 100;
    /** A capacity does not fall by a third twice within this many answers. A spent allowance looks as if it did. */
    private static final int ANSWERS_BETWEEN_COLLAPSES = 1_500;

    private final Pacer ramp = new Pacer(0.002);
    private int limit = FIRST_LIMIT;
    private int step = 2 * FIRST_LIMIT;
    /** The most calls in flight that have been answered and not refused since. */
    private int proven;

    private int lastInFlight;
    private double latency;
    private long answers;
    private long nextProbeAtAnswer;
    private double noProbeBefore;

    private double cutAt = Double.NEGATIVE_INFINITY;
    /** How long the last refusal took to come. A timeout takes long, and a step is not safe before then. */
    private double refusalDelay;
    /** Whether a call that started after the last cut has been answered. */
    private boolean settled = true;

    private int provenBeforeCuts;
    private long suspiciousUntilAnswer;

    int limit() {
        return limit;
    }

    /**
     * Untried slots are filled one by one, so that the first refusal is back before many more are on their way. So are
     * all slots after a collapse, which a bunch of calls may have caused.
     */
    double nextStart() {
        boolean ramping = (lastInFlight > proven && limit > proven + 1) || answers < suspiciousUntilAnswer;
        return ramping ? ramp.nextStart(rampRate()) : Double.NEGATIVE_INFINITY;
    }

    void started(Ticket ticket) {
        lastInFlight = ticket.inFlight();
        ramp.started(ticket.startedAt(), rampRate());
    }

    /** An answer that is not {@code prompt} is no reason to send more. */
    void answered(Ticket ticket, double now, boolean prompt) {
        double took = now - ticket.startedAt();
        latency = latency == 0 || took < latency ? took : latency + (Math.min(took, 2 * latency) - latency) / 16;
        answers++;
        if (ticket.startedAt() < cutAt) {
            return;
        }
        if (!settled) {
            settle();
        }
        proven = Math.max(proven, Math.min(limit, ticket.inFlight()));
        if (prompt && proven > limit - Math.max(1, step / 4) && answers >= nextProbeAtAnswer && now >= noProbeBefore) {
            limit += step;
            step = Math.min(3 * step, 2 * limit);
            noProbeBefore = now + refusalDelay;
        }
    }

    void refused(Ticket ticket, double now) {
        if (settled && ticket.startedAt() >= cutAt) {
            settled = false;
            provenBeforeCuts = proven;
            limit = Math.min(limit, Math.max(ticket.inFlight(), lastInFlight));
        }
        limit = Math.max(1, limit - 1);
        proven = Math.min(proven, limit);
        step = 1;
        cutAt = now;
        refusalDelay = now - ticket.startedAt();
        long longestWait = 2 * ANSWERS_PER_REFUSAL + 10L * limit;
        nextProbeAtAnswer = Math.min(Math.max(answers, nextProbeAtAnswer) + ANSWERS_PER_REFUSAL, answers + longestWait);
    }

    /** Whether the refusals are not those of a limit on concurrency. */
    boolean isBaffled() {
        return hasCollapsed() && answers < suspiciousUntilAnswer;
    }

    /** For when the last cuts say nothing about the capacity. */
    void climbAgain() {
        step = 2 * limit;
        nextProbeAtAnswer = 0;
        noProbeBefore = 0;
        refusalDelay = 0;
    }

    /** Takes the last cuts back, because something else is holding the calls down. */
    void standAside() {
        if (!settled) {
            limit = Math.max(limit, provenBeforeCuts);
            proven = limit;
            settled = true;
        }
        climbAgain();
    }

    /** Stays within reach of a lower limit, so that its lifting lets no flood through. */
    void stayNear(int lower) {
        if (limit > 1.5 * lower + 1) {
            limit = lower + lower / 2 + 1;
            proven = Math.min(proven, limit);
            step = 1;
            nextProbeAtAnswer = 0;
        }
    }

    private void settle() {
        if (hasCollapsed()) {
            suspiciousUntilAnswer = answers + ANSWERS_BETWEEN_COLLAPSES;
            if (limit == 1) {
                climbAgain();
            }
        }
        settled = true;
    }

    private boolean hasCollapsed() {
        return !settled && 3 * (limit + 1) <= 2 * provenBeforeCuts;
    }

    private double rampRate() {
        return (answers < suspiciousUntilAnswer ? 1.25 : 2) * limit / latency;
    }
}
