package dev.custsync.writer.consume;

import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.writer.store.Fitness;
import dev.custsync.writer.store.Layouts;
import dev.custsync.writer.store.OutcomeStore;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Passes over the due rows of {@code custsync_held} and stores them. Every replica does so without claiming any,
 * because storing an outcome twice changes nothing.
 */
public final class HeldOutcomes implements AutoCloseable {

    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final Duration WHILE_LOCKED = Duration.ofMillis(100);
    private static final Duration BETWEEN_INSPECTIONS = Duration.ofSeconds(10);

    private final OutcomeStore store;
    private final Layouts layouts;
    private final Fitness fitness;
    private final Loop loop;
    private BigInteger cursor = OutcomeStore.BEFORE_FIRST_KEY;
    private boolean firstPass = true;
    private Duration rest = IDLE;
    private boolean stillHeld;
    private long inspectedAt = System.nanoTime();

    public HeldOutcomes(OutcomeStore store, Layouts layouts, Fitness fitness, Pulses pulses) {
        this.store = store;
        this.layouts = layouts;
        this.fitness = fitness;
        this.loop = Loop.start("storing held outcomes", pulses, this::step);
    }

    void wake() {
        loop.wake();
    }

    public ReplicaState.@Nullable Wait trouble() {
        return loop.trouble();
    }

    private Duration step() {
        // The pointers change only with a restart, so answers that match none wait for that or for proof against them.
        Optional<OutcomeStore.Step> step = store.storeDue(cursor, firstPass || fitness.pointersWork());
        if (step.isPresent()) {
            cursor = step.get().lastKey();
            stillHeld |= step.get().count() > 0;
            return Duration.ZERO;
        }
        if (fitness.unfit() != null || System.nanoTime() - inspectedAt > BETWEEN_INSPECTIONS.toNanos()) {
            layouts.refresh();
            inspectedAt = System.nanoTime();
        }
        // Most locks go at once; one that stays is tried less and less often.
        rest = stillHeld ? rest.multipliedBy(2) : WHILE_LOCKED.dividedBy(2);
        rest = rest.compareTo(IDLE) > 0 ? IDLE : rest;
        Duration pause = stillHeld ? rest : IDLE;
        cursor = OutcomeStore.BEFORE_FIRST_KEY;
        firstPass = false;
        stillHeld = false;
        return pause;
    }

    @Override
    public void close() {
        loop.close();
    }
}
