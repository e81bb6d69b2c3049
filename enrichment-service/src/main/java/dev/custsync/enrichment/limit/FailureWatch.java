package dev.custsync.enrichment.limit;

/**
 * Tells an API that sheds load with errors or timeouts from one that just fails now and then.
 *
 * <p>Only an experiment can. Once failures are frequent, each counts as a refusal. If they keep coming although the
 * concurrency is cut again and again, load is not their cause, and it takes twice as many to raise the suspicion again.
 */
final class FailureWatch {

    enum Verdict {
        NOISE,
        OVERLOAD,
        NOT_OVERLOAD_AFTER_ALL
    }

    private static final int LOWEST_THRESHOLD = 8;
    private static final int HIGHEST_THRESHOLD = 48;
    private static final int USELESS_CUTS = 5;
    /** A cut that is followed by this many answers has helped. */
    private static final int ANSWERS_OF_A_CURE = 60;

    private static final int ANSWERS_TO_FORGET_ONE = 2_000;

    /** One bit for each of the last 64 calls, set if it failed. */
    private long history;

    private int threshold = LOWEST_THRESHOLD;
    private long answers;
    private boolean overloaded;
    private int uselessCuts;
    private double cutAt;
    private boolean cutWasTried;
    private int answersSinceFailure;

    void answered(Ticket ticket) {
        history <<= 1;
        cutWasTried |= ticket.startedAt() >= cutAt;
        if (answersSinceFailure < ANSWERS_OF_A_CURE) {
            answersSinceFailure++;
        } else {
            uselessCuts = 0;
        }
        if (++answers % ANSWERS_TO_FORGET_ONE == 0) {
            threshold = Math.max(LOWEST_THRESHOLD, threshold - 1);
        }
    }

    Verdict failed(Ticket ticket, double now) {
        history = history << 1 | 1;
        answersSinceFailure = 0;
        if (!overloaded && Long.bitCount(history) < threshold) {
            return Verdict.NOISE;
        }
        if (!overloaded || (cutWasTried && ticket.startedAt() >= cutAt)) {
            uselessCuts = overloaded ? uselessCuts + 1 : 0;
            cutAt = now;
            cutWasTried = false;
        }
        overloaded = uselessCuts < USELESS_CUTS;
        if (overloaded) {
            return Verdict.OVERLOAD;
        }
        threshold = Math.min(HIGHEST_THRESHOLD, 2 * Math.max(threshold, Long.bitCount(history)));
        return Verdict.NOT_OVERLOAD_AFTER_ALL;
    }
}
