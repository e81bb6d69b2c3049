package dev.custsync.runtime;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Something that the user has to put right. The message names the cause and the fix, and is shown without a trace. */
public final class SetupException extends RuntimeException {

    public static final int EXIT_CODE = 2;

    public SetupException(String message) {
        super(message);
    }

    public SetupException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The first one among the causes of a failure, which frameworks wrap many times. */
    public static Optional<SetupException> within(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(SetupException.class::isInstance)
                .map(SetupException.class::cast)
                .findFirst();
    }
}
