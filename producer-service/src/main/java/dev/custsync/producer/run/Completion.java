package dev.custsync.producer.run;

import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.scan.Stride;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SourceSettings;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Follows the lowest pending row up the table, counting what lies behind it, until no row in scope is pending. */
public final class Completion {

    private static final long FIRST_PATIENCE = Duration.ofSeconds(3).toNanos();
    private static final long LONGEST_PATIENCE = Duration.ofHours(1).toNanos();
    private static final int STEP_WHILE_WAITING = 2_000;

    /** The rows in scope by their status. {@code heldBack} are pending, and at or below the floor. */
    public record Counts(long done, long notFound, long failed, long heldBack) {}

    private final Stepper stepper;
    private final StateStore states;
    private final RunStore runs;
    private final Settings settings;
    private final Stride stride = new Stride();
    private final Map<Long, Long> byStatus = new HashMap<>();
    private BigInteger counted = KeyRange.BELOW_ALL;
    private @Nullable BigInteger last;
    private long patience = FIRST_PATIENCE;
    private long busyAt = System.nanoTime();

    public Completion(Stepper stepper, StateStore states, RunStore runs, Settings settings) {
        this.stepper = stepper;
        this.states = states;
        this.runs = runs;
        this.settings = settings;
    }

    /** Goes as far as it can now, and has the counts once it has reached the end. */
    public Optional<Counts> advance() {
        List<Run> active = runs.active();
        if (active.stream().anyMatch(run -> !run.kind().isSweep())) {
            // A user's run may change rows that have been counted.
            counted = KeyRange.BELOW_ALL;
            byStatus.clear();
            return Optional.empty();
        }
        BigInteger floor = states.read().floor();
        // Rows that arrive once the sweeps are over do not count, or a busy table would never be done.
        BigInteger end = last != null ? last : stepper.highestKey();
        last = active.isEmpty() && counted.compareTo(KeyRange.BELOW_ALL) > 0 ? end : null;
        for (KeyRange rest = new KeyRange(counted, end); !rest.isEmpty(); rest = rest.above(counted)) {
            KeyRange ahead = rest;
            if (!active.isEmpty()) {
                // A long step would end among the rows that are on their way, and be wasted.
                stride.atMost(STEP_WHILE_WAITING);
            }
            if (!stride.timed(() -> count(stepper.firstRows(ahead, stride.rows()), floor))) {
                sweepIfStuck(active, new KeyRange(counted.max(floor), end));
                return Optional.empty();
            }
            busyAt = System.nanoTime();
        }
        SourceSettings.Statuses statuses = settings.source().statuses();
        return Optional.of(
                new Counts(rows(statuses.done()), rows(statuses.notFound()), rows(statuses.failed()), rows(0)));
    }

    private boolean count(KeyRange range, BigInteger floor) {
        boolean heldBack = range.after().compareTo(floor) < 0;
        KeyRange counting = heldBack ? range.upTo(floor) : range;
        Map<Long, Long> counts = stepper.countByStatus(counting, "TRUE");
        if (!heldBack && counts.containsKey(0L)) {
            return false;
        }
        counts.forEach((status, rows) -> byStatus.merge(status, rows, Long::sum));
        counted = counting.last();
        return true;
    }

    /** Rows that got no verdict would otherwise wait for the next regular sweep. */
    private void sweepIfStuck(List<Run> active, KeyRange range) {
        long now = System.nanoTime();
        if (!active.isEmpty()) {
            busyAt = now;
        } else if (now - busyAt > patience) {
            runs.add(Run.Order.sweep(Run.Kind.RECENT_SWEEP, range));
            patience = Math.min(2 * patience, LONGEST_PATIENCE);
            busyAt = now;
        }
    }

    private long rows(long status) {
        return byStatus.getOrDefault(status, 0L);
    }
}
