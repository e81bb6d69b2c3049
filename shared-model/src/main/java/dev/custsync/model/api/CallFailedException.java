package dev.custsync.model.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * A call that answered for nobody. Its message reaches logs, the status and the remark column, so it holds no secret
 * and nothing about a customer, and reads like "the API has answered 401".
 */
public final class CallFailedException extends Exception {

    public enum Kind {
        /** The API wants fewer calls. Never a customer's fault. */
        THROTTLED,
        /** No connection, no credential or no quota. Never a customer's fault. */
        UNAVAILABLE,
        /** Anything else: one of the ids may have caused it. */
        SUSPECT
    }

    private final Kind kind;
    private final Duration retryAfter;

    public CallFailedException(Kind kind, String reason) {
        this(kind, reason, Duration.ZERO);
    }

    /** With the time for which the API has asked to be left alone. */
    public CallFailedException(Kind kind, String reason, Duration retryAfter) {
        super(reason, null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public Kind kind() {
        return kind;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }

    public Duration retryAfter() {
        return retryAfter;
    }
}
