package dev.custsync.enrichment.api.token;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * One token, and the evidence about whether it still works. Times are {@link System#nanoTime} readings.
 *
 * <p>Some APIs report an expired token and a bad id alike, and ration tokens. So only a 401 ends a token at once; any
 * other refusal must go on for a while with no success in between. That while doubles with each token in a row that
 * never worked, since then the token was not the trouble.
 */
public final class Lease {

    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final long EARLIEST_RENEWAL = Duration.ofMinutes(1).toNanos();
    private static final int MOST_DOUBLINGS = 6;
    private static final int REFUSALS_IN_A_ROW = 3;

    private final String value;
    private final long issuedAt;
    private final long lifetime;
    private final int uselessBefore;
    private boolean worked;
    private boolean rejected;
    private int refusals;
    private long firstRefusalAt;

    Lease(String value, long issuedAt, Duration lifetime, @Nullable Lease previous) {
        this.value = value;
        this.issuedAt = issuedAt;
        this.lifetime = lifetime.toNanos();
        this.uselessBefore = previous == null ? 0 : previous.uselessInARow();
    }

    public String value() {
        return value;
    }

    public synchronized void succeeded() {
        worked = true;
        rejected = false;
        refusals = 0;
    }

    /** Returns whether the token counts as rejected now. */
    synchronized boolean refused(boolean unauthorized, long now) {
        if (refusals++ == 0) {
            firstRefusalAt = now;
        }
        long patience = SECOND << (worked ? 0 : uselessBefore);
        rejected |= unauthorized
                ? worked || now - issuedAt >= patience
                : refusals >= REFUSALS_IN_A_ROW && now - firstRefusalAt >= patience;
        return rejected;
    }

    synchronized boolean isUsable(long now) {
        return !rejected && now - issuedAt < lifetime;
    }

    /** From a fifth of its life before the end, or a minute if that is less. */
    boolean isDue(long now) {
        return now - issuedAt >= lifetime - Math.min(EARLIEST_RENEWAL, lifetime / 5);
    }

    private synchronized int uselessInARow() {
        return worked ? 0 : Math.min(MOST_DOUBLINGS, uselessBefore + 1);
    }
}
