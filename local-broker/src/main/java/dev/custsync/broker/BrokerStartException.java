package dev.custsync.broker;

import org.jspecify.annotations.Nullable;

/** The broker did not start. The message is written for the user. */
public final class BrokerStartException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BrokerStartException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
