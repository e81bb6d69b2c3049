package dev.custsync.producer.admin.census;

import static java.util.Objects.requireNonNull;

import dev.custsync.producer.run.Run;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.state.State;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Knows from the runs and from capture where counts are changing, and where they have changed. */
final class Activity {

    /** Calls in flight and the writer's lag outlast a cancel. */
    private static final long AFTER_CANCEL = Duration.ofSeconds(30).toNanos();

    private final State state;
    private final List<Run> runs;
    private final Map<Long, Long> seenEndedAt = new HashMap<>();

    Activity(State state, List<Run> runs, @Nullable Activity earlier, long now) {
        this.state = state;
        this.runs = runs.stream().filter(run -> run.requested() > 0).toList();
        for (Run run : this.runs) {
            if (!run.isActive()) {
                seenEndedAt.put(run.id(), earlier == null ? now : earlier.seenEndedAt.getOrDefault(run.id(), now));
            }
        }
    }

    BigInteger floor() {
        return state.floor();
    }

    /** Whether rows in it have been requested, and were not all written when it was counted. */
    boolean isChanging(Segment segment) {
        KeyRange range = segment.range();
        KeyRange captured = KeyRange.ALL.above(state.firstKey()).above(floor());
        boolean holdsFloor =
                !range.upTo(floor()).isEmpty() && !range.above(floor()).isEmpty();
        return range.last().equals(KeyRange.HIGHEST)
                || (holdsFloor && !segment.isGuess())
                || (segment.counts().pending() > 0 && segment.overlaps(captured))
                || runs.stream().anyMatch(run -> isWorkingOn(run, segment));
    }

    /** Whether a run has been there since it was counted, perhaps for rows that were set back by hand. */
    boolean isOutdated(Segment segment) {
        return runs.stream()
                .anyMatch(run -> !run.isActive()
                        && segment.overlaps(covered(run))
                        && segment.countedBefore(requireNonNull(seenEndedAt.get(run.id()))));
    }

    private boolean isWorkingOn(Run run, Segment segment) {
        Long ended = seenEndedAt.get(run.id());
        Counts counts = segment.counts();
        long unfinished = run.kind() == Run.Kind.REFRESH ? counts.total() - counts.done() : counts.takenBy(run.kind());
        return unfinished > 0
                && segment.overlaps(covered(run))
                && (ended == null
                        || segment.countedBefore(ended + (run.status() == Run.Status.CANCELLED ? AFTER_CANCEL : 0)));
    }

    private static KeyRange covered(Run run) {
        return run.pass() > 1 ? run.order().range() : run.order().range().upTo(run.cursor());
    }
}
