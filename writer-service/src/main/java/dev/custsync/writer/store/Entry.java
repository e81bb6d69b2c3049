package dev.custsync.writer.store;

import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.writer.column.ItemMapping;
import dev.custsync.writer.column.Mapped;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * An outcome on its way into the tables.
 *
 * @param replayed it may change details, and never a status
 * @param held it comes from {@code custsync_held}
 * @param mapped null for a miss
 * @param blocked its rows cannot be written now
 */
record Entry(
        Outcome outcome,
        boolean replayed,
        boolean held,
        @Nullable Mapped mapped,
        boolean blocked) {

    private static final int STAMP_BITS = 60;

    Entry(Outcome outcome, boolean replayed, boolean held) {
        this(outcome, replayed, held, null, false);
    }

    BigInteger key() {
        return outcome.key();
    }

    Entry mappedBy(ItemMapping mapping) {
        return outcome instanceof Detail detail ? with(mapping.map(detail.id(), detail.item())) : this;
    }

    Entry with(Mapped result) {
        return new Entry(outcome, replayed, held, result, blocked);
    }

    Entry block() {
        return new Entry(outcome, replayed, held, mapped, true);
    }

    boolean fits() {
        return mapped instanceof Mapped.Values;
    }

    /** Where the outcome takes its row, if it can be stored. */
    Standing aim() {
        if (outcome instanceof Miss miss) {
            return miss.kind() == Miss.Kind.NOT_FOUND ? Standing.NOT_FOUND : Standing.FAILED;
        }
        return replayed ? Standing.PENDING : Standing.DONE;
    }

    /** Of two outcomes for a row, the heavier makes the other needless: by aim, and then by stamp. */
    long weight() {
        return ((long) aim().rank() << STAMP_BITS) + Math.max(0, Math.min(outcome.at(), (1L << STAMP_BITS) - 1));
    }
}
