package dev.custsync.enrichment.inquiry;

import java.time.Duration;

/** Notices when call after call yields nobody, and then allows only one probe at a time, ever more slowly. */
final class Breaker {

    static final int FRUITLESS_CALLS = 20;
    static final long LONGEST_PAUSE = Duration.ofSeconds(12).toNanos();
    private static final long FIRST_PAUSE = Duration.ofMillis(100).toNanos();

    private int fruitless;
    private long firstFruitlessCall;
    private long lastFruitfulCall;
    private long pause;
    private long probeAt;
    private long probeCall = -1;
    private String reason = "";

    boolean isOpen() {
        return fruitless >= FRUITLESS_CALLS;
    }

    /** Whether any call has ever yielded someone. Until then the settings may be wrong. */
    boolean hasSeenSuccess() {
        return lastFruitfulCall > 0;
    }

    String reason() {
        return reason;
    }

    /**
     * How long until a call may start. A probe does not wait for the last one for longer than the longest pause, since
     * an API that hangs would hold it for the whole timeout.
     */
    long nanosUntilCall(long now) {
        return isOpen() ? Math.max(0, probeAt - now) : 0;
    }

    void started(long call, long now) {
        if (isOpen()) {
            probeCall = call;
            probeAt = now + LONGEST_PAUSE;
        }
    }

    /** A slow success from before the trouble began says nothing about now. */
    void fruitful(long call) {
        lastFruitfulCall = Math.max(lastFruitfulCall, call);
        if (call > firstFruitlessCall) {
            fruitless = 0;
        }
    }

    /** Nor does a slow failure from before the last success. */
    void fruitless(long call, String why, long now) {
        if (call == probeCall) {
            pause = Math.min(LONGEST_PAUSE, Math.max(FIRST_PAUSE, 2 * pause));
            probeAt = now + pause;
        }
        if (call < lastFruitfulCall) {
            return;
        }
        reason = why;
        if (fruitless == 0) {
            firstFruitlessCall = call;
        }
        if (!isOpen() && ++fruitless == FRUITLESS_CALLS) {
            pause = 0;
            probeAt = now;
        }
    }
}
