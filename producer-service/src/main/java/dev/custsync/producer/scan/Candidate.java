package dev.custsync.producer.scan;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Row;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A source row that passed a filter. Its id is whatever the table holds, so it may be unusable. */
public record Candidate(BigInteger key, @Nullable String id, Map<String, String> extra, Held held) {

    private static final int LONGEST_ID = 255;
    private static final int LONGEST_EXTRA = 50_000;

    /** Whether the writer keeps an outcome for this row that it has not stored. */
    public enum Held {
        NO,
        /** It did not fit the table, and waits for a retry. */
        UNFIT,
        /** The writer is still trying. */
        DUE
    }

    /** Why no request can be made for this row, if none can. */
    public Optional<String> defect() {
        if (id == null || id.isBlank()) {
            return Optional.of("the customer id is " + (id == null ? "NULL" : "blank"));
        }
        if (id.length() > LONGEST_ID) {
            return Optional.of("the customer id is longer than " + LONGEST_ID + " characters");
        }
        if (extraLength() > LONGEST_EXTRA) {
            return Optional.of("the source.extra columns hold more than " + LONGEST_EXTRA + " characters");
        }
        return Optional.empty();
    }

    public long extraLength() {
        return extra.isEmpty()
                ? 0
                : extra.values().stream().mapToLong(String::length).sum();
    }

    /** Only for a row without a {@link #defect}. */
    public Row row() {
        return new Row(key, requireNonNull(id), extra);
    }
}
