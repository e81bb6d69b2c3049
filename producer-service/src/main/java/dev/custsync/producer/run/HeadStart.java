package dev.custsync.producer.run;

import dev.custsync.producer.dispatch.Dispatcher;
import java.time.Duration;

/**
 * Holds back a run over finished rows until what was requested before it has settled. A row that was written a moment
 * ago still counts as on its way, and the run would skip it.
 */
final class HeadStart {

    /** A long queue must not hold up a retry, whose kept answers need no call. */
    private static final long LONGEST = Duration.ofSeconds(10).toNanos();

    private final Dispatcher dispatcher;
    private long run;
    private long stamp;
    private long since;

    HeadStart(Dispatcher dispatcher) {
        this.dispatcher = dispatcher;
    }

    boolean holdsBack(Run next) {
        if (!next.kind().isRetry() && next.kind() != Run.Kind.REFRESH) {
            return false;
        }
        if (next.id() != run) {
            run = next.id();
            stamp = dispatcher.nextStamp();
            since = System.nanoTime();
        }
        return System.nanoTime() - since < LONGEST && dispatcher.settledBefore() < stamp;
    }
}
