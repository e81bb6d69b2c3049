package dev.custsync.sandbox.host;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Closes things when the JVM exits, the newest first. Separate shutdown hooks run all at once, so whatever uses the
 * sandbox's servers registers here instead, and stops while they still answer.
 */
public final class AtExit {
    private static final Deque<AutoCloseable> OPEN = new ArrayDeque<>();
    private static boolean finished;

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(AtExit::closeAll, "sandbox-exit"));
    }

    private AtExit() {}

    /** Closes the resource at exit, whether or not it has been closed before. */
    public static synchronized <T extends AutoCloseable> T close(T resource) {
        if (finished) {
            closeAndReport(resource);
            throw new IllegalStateException("The JVM is exiting");
        }
        OPEN.push(resource);
        return resource;
    }

    private static void closeAll() {
        for (AutoCloseable resource = next(); resource != null; resource = next()) {
            closeAndReport(resource);
        }
    }

    private static synchronized @Nullable AutoCloseable next() {
        finished = OPEN.isEmpty();
        return OPEN.poll();
    }

    private static void closeAndReport(AutoCloseable resource) {
        try {
            resource.close();
        } catch (Exception e) {
            System.err.println("Could not close " + resource.getClass().getSimpleName() + ": " + e);
        }
    }
}
