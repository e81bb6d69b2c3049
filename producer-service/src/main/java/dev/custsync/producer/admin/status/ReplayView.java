package dev.custsync.producer.admin.status;

import dev.custsync.runtime.replay.Replay;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A replay, as the API shows it. */
public record ReplayView(
        long id,
        String state,
        @Nullable Instant since,
        long read,
        long total,
        double progress,
        long written,
        long unfit,
        @Nullable String problem,
        @Nullable Long uncovered) {

    public static ReplayView of(Replay replay) {
        String state = switch (replay.state()) {
            case REQUESTED, READING, COUNTING -> "running";
            case DONE -> "finished";
            case CANCELLED -> "cancelled";
        };
        double progress =
                replay.state() == Replay.State.DONE ? 1 : (double) replay.read() / Math.max(1, replay.total());
        return new ReplayView(
                replay.id(),
                state,
                replay.since(),
                replay.read(),
                replay.total(),
                progress,
                replay.written(),
                replay.unfit(),
                replay.problem(),
                replay.uncovered());
    }
}
