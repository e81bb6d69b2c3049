package dev.custsync.producer.run;

import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.state.State;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides when to sweep: the whole table at each start and then for at most 1% of the time, recent keys in between. */
final class Sweeps {

    private static final Logger log = LoggerFactory.getLogger(Sweeps.class);
    private static final int RECENT_ROWS = 100_000;
    private static final int REST_PER_SCAN = 99;

    private final Stepper stepper;
    private final RunStore runs;
    private final long interval;
    private final Repeats wholeRepeats = new Repeats();
    private final Repeats recentRepeats = new Repeats();
    private BigInteger sweptUpTo = KeyRange.BELOW_ALL;
    private boolean sweptThisTerm;
    private long scanNanos;
    private long wholeEndedAt;
    private long recentAt;

    Sweeps(Stepper stepper, RunStore runs, Duration interval) {
        this.stepper = stepper;
        this.runs = runs;
        this.interval = interval.toNanos();
        this.recentAt = System.nanoTime() + this.interval;
    }

    /** Keys above the captured one are left to capture, whose requests go first. Returns whether it added a sweep. */
    boolean addIfDue(List<Run> active, State state) {
        long now = System.nanoTime();
        KeyRange scope = new KeyRange(state.floor(), state.capturedKey());
        Optional<Run> whole =
                active.stream().filter(run -> run.kind() == Run.Kind.SWEEP).findFirst();
        if (whole.isPresent()) {
            wholeEndedAt = now;
            sweptUpTo = whole.get().order().range().last();
        } else if (!sweptThisTerm || now - wholeEndedAt >= Math.max(rest(wholeRepeats), REST_PER_SCAN * scanNanos)) {
            boolean added = add(Run.Kind.SWEEP, scope, now);
            sweptThisTerm = true;
            scanNanos = 0;
            wholeEndedAt = now;
            return added;
        }
        return now - recentAt >= 0
                && active.stream().noneMatch(run -> run.kind() == Run.Kind.RECENT_SWEEP)
                && add(Run.Kind.RECENT_SWEEP, stepper.lastRows(scope.above(sweptUpTo), RECENT_ROWS), now);
    }

    void scanned(Run run, long nanos) {
        if (run.kind() == Run.Kind.SWEEP) {
            scanNanos += nanos;
        }
    }

    void finished(Run run) {
        Repeats repeats = run.kind() == Run.Kind.SWEEP ? wholeRepeats : recentRepeats;
        repeats.finished(run.requested());
        if (repeats.intervals() > 2) {
            log.warn(
                    "{} rows stay pending, sweep after sweep: the API forbids their calls, breaks them off, or has found"
                            + " nobody yet. They are asked for less and less often.",
                    run.requested());
        }
    }

    private long rest(Repeats repeats) {
        return interval * repeats.intervals();
    }

    private boolean add(Run.Kind kind, KeyRange range, long now) {
        if (!range.isEmpty()) {
            runs.forgetOldSweeps();
            runs.add(Run.Order.sweep(kind, range));
        }
        recentAt = now + rest(recentRepeats);
        return !range.isEmpty();
    }
}
