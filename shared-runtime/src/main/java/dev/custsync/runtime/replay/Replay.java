package dev.custsync.runtime.replay;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One pass over the details topic.
 *
 * @param since it takes the answers that arrived from then on; null for all
 * @param read offsets passed, of {@code total}; both include the gaps that compaction has left
 * @param written answers that are in the table now, or were replaced there by later ones
 * @param unfit answers that do not fit the columns; {@code problem} gives the reason for one of them
 * @param uncovered done rows without details, or with older ones than any that it read; null until it is done
 */
public record Replay(
        long id,
        State state,
        @Nullable Instant since,
        Instant requestedAt,
        @Nullable Instant endedAt,
        long read,
        long total,
        long written,
        long unfit,
        @Nullable String problem,
        @Nullable Long uncovered) {

    public enum State {
        /** No writer has taken it up yet. */
        REQUESTED,
        READING,
        /** Everything is written, and the done rows that the topic did not cover are being counted. */
        COUNTING,
        DONE,
        CANCELLED
    }

    public boolean hasEnded() {
        return endedAt != null;
    }
}
