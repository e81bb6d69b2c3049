package dev.custsync.model;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A row that gets no details, and why. The id is null only where the row's is. */
public record Miss(int v, BigInteger key, @Nullable String id, long at, Kind kind, String reason) implements Outcome {

    public enum Kind {
        NOT_FOUND,
        FAILED
    }

    public Miss {
        requireNonNull(key, "key");
        requireNonNull(kind, "kind");
        requireNonNull(reason, "reason");
    }

    public Miss(BigInteger key, @Nullable String id, long at, Kind kind, String reason) {
        this(VERSION, key, id, at, kind, reason);
    }
}
