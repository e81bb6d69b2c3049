package dev.custsync.runtime.health;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.SetupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;

/** Logs a failure that keeps recurring once a minute, and its end once. */
public final class Trouble {

    private static final Logger log = LoggerFactory.getLogger(Trouble.class);
    private static final long REMINDER_MILLIS = 60_000;

    private final String activity;
    private ReplicaState.@Nullable Wait current;
    private long loggedAt;

    public Trouble(String activity) {
        this.activity = activity;
    }

    /** The root cause in one line. Quoted text is masked, because databases quote customers' values. */
    public static String describe(Throwable failure) {
        Throwable cause = SetupException.within(failure)
                .map(Throwable.class::cast)
                .orElseGet(() -> NestedExceptionUtils.getMostSpecificCause(failure));
        String line =
                requireNonNullElse(cause.getMessage(), "").lines().findFirst().orElse("");
        if (line.startsWith("Connection was closed in SingleConnectionDataSource")) {
            return "the connection to the database was lost";
        }
        if (cause instanceof SetupException) {
            return line;
        }
        return cause.getClass().getSimpleName() + ": " + line.replaceAll("(?i)(entry|value:?|near) '.*'", "$1 '…'");
    }

    public void failed(Throwable failure) {
        log.debug("{} failed", activity, failure);
        failed(describe(failure));
    }

    public synchronized void failed(String cause) {
        long now = System.currentTimeMillis();
        if (current == null || now - loggedAt > REMINDER_MILLIS) {
            log.warn("{} waits and will try again: {}", activity, cause);
            loggedAt = now;
        }
        current = new ReplicaState.Wait(cause, current == null ? now : current.since());
    }

    public synchronized void over() {
        if (current != null) {
            log.info("{} works again", activity);
            current = null;
        }
    }

    public synchronized ReplicaState.@Nullable Wait current() {
        return current;
    }
}
