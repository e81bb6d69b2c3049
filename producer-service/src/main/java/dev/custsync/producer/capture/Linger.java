package dev.custsync.producer.capture;

import java.time.Duration;

/** A full batch goes at once, and a partly filled one once per {@code linger}: a trickle does not cost a call a row. */
final class Linger {

    private final int batchSize;
    private final long nanos;
    private long partialAllowedAt;

    Linger(int batchSize, Duration linger, long now) {
        this.batchSize = batchSize;
        this.nanos = linger.toNanos();
        this.partialAllowedAt = now;
    }

    /** How long so many waiting rows have to wait before some of them may go. */
    long nanosUntilDue(int waiting, long now) {
        return waiting >= batchSize ? 0 : Math.max(0, partialAllowedAt - now);
    }

    /** How many of the waiting rows go now. */
    int take(int waiting, long now) {
        int partial = waiting % batchSize;
        if (partial == 0 || now - partialAllowedAt < 0) {
            return waiting - partial;
        }
        partialAllowedAt = now + nanos;
        return waiting;
    }
}
