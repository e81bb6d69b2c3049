package dev.custsync.producer.capture;

import dev.custsync.producer.scan.Candidate;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.scan.Stride;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import java.math.BigInteger;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds new rows by their keys. It runs beside the binlog too, where it covers the time that a reader was down. Each
 * pass starts a little below the highest captured key, because a row may commit after one with a higher key.
 */
final class CatchUp {

    private static final int LOOK_BACK_ROWS = 1_000;
    private static final int STEP_ROWS = 2_000;
    private static final int REMEMBERED = 10 * STEP_ROWS;

    private final Stepper stepper;
    private final StateStore pooled;
    private final StateStore fenced;
    private final Stride stride = new Stride();

    /** A row that got no verdict stays pending. It is a sweep's to ask for again, not every pass's. */
    private final Set<BigInteger> offered = new LinkedHashSet<>();

    private KeyRange pass = new KeyRange(KeyRange.BELOW_ALL, KeyRange.BELOW_ALL);
    private BigInteger captured = KeyRange.BELOW_ALL;

    CatchUp(Stepper stepper, StateStore pooled, StateStore fenced) {
        this.stepper = stepper;
        this.pooled = pooled;
        this.fenced = fenced;
    }

    boolean isMidway() {
        return !pass.isEmpty();
    }

    /** The pending rows of the next step that nobody has offered yet. */
    List<BigInteger> step() {
        if (pass.isEmpty()) {
            State state = pooled.read();
            captured = state.capturedKey();
            KeyRange known = new KeyRange(state.firstKey().max(state.floor()), captured);
            BigInteger after = known.isEmpty()
                    ? known.after()
                    : stepper.lastRows(known, LOOK_BACK_ROWS).after();
            pass = new KeyRange(after, stepper.highestKey());
            if (pass.isEmpty()) {
                return List.of();
            }
        }
        Stepper.Step step = stepper.step(pass, stepper.source().isPending(), stride, STEP_ROWS);
        if (step.reached().compareTo(captured) > 0) {
            fenced.saveCaptured(step.reached());
            captured = step.reached();
        }
        pass = pass.above(step.reached());
        return step.rows().stream().map(Candidate::key).filter(this::offer).toList();
    }

    /** Returns whether the key is news. */
    boolean offer(BigInteger key) {
        boolean news = offered.add(key);
        if (offered.size() > REMEMBERED) {
            offered.remove(offered.iterator().next());
        }
        return news;
    }
}
