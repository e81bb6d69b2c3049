package dev.custsync.system.harness;

import java.time.Duration;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Waiting, for tests that run beside others on a small machine. */
public final class Patience {

    private static final Duration LIMIT = Duration.ofSeconds(Long.getLong("patience", 120));

    private Patience() {}

    /** Awaitility's own default would fail a test for an exception in another test's thread. */
    public static ConditionFactory await() {
        return Awaitility.await()
                .dontCatchUncaughtExceptions()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(150))
                .atMost(LIMIT);
    }

    /** Requires that something stays true for a while. */
    public static void holds(Duration length, Runnable assertion) {
        long end = System.nanoTime() + length.toNanos();
        await().atMost(length.plus(LIMIT)).until(() -> {
            assertion.run();
            return System.nanoTime() - end >= 0;
        });
    }
}
