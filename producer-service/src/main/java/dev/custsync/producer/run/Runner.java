package dev.custsync.producer.run;

import dev.custsync.model.ReplicaState;
import dev.custsync.producer.dispatch.Dispatcher;
import dev.custsync.producer.scan.Candidate;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.scan.Stride;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.settings.Settings;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.jdbc.BadSqlGrammarException;
import org.springframework.jdbc.UncategorizedSQLException;
import org.springframework.jdbc.core.JdbcTemplate;

/** Takes the runs forward, one step of one run at a time. */
public final class Runner implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Runner.class);
    private static final int STEP_ROWS = 2_000;
    private static final int LOOK_AHEAD_ROWS = 100;
    private static final Duration IDLE = Duration.ofMillis(400);
    private static final Duration BUSY = Duration.ofMillis(100);

    /**
     * The part of a run's progress that only memory has.
     *
     * @param carried the rows behind {@code reached} that wait to fill a batch; the saved cursor stays below them
     */
    private record Position(long run, int pass, BigInteger reached, List<BigInteger> carried, Stride stride) {}

    private final Stepper stepper;
    private final StateStore pooled;
    private final StateStore fenced;
    private final RunStore runs;
    private final Dispatcher dispatcher;
    private final Allowance allowance;
    private final Sweeps sweeps;
    private final HeldAnswers held;
    private final HeadStart headStart;
    private final int batchSize;
    private final Loop loop;
    private @Nullable Position position;
    private volatile @Nullable String waiting;

    /** All writes go through the connection that holds the lock, so those of a deposed leader fail. */
    public Runner(Surroundings around, JdbcTemplate leader, Dispatcher dispatcher) {
        Settings settings = around.settings();
        this.stepper = around.stepper();
        this.pooled = around.state();
        this.fenced = new StateStore(leader, settings.name());
        this.runs = new RunStore(leader, settings.name());
        this.dispatcher = dispatcher;
        this.allowance = new Allowance(around, fenced, pooled.read());
        this.sweeps = new Sweeps(stepper, runs, settings.runs().sweepInterval());
        this.held = new HeldAnswers(leader, settings.name());
        this.headStart = new HeadStart(dispatcher);
        this.batchSize = settings.api().batchSize();
        this.loop = Loop.start("runs", around.pulses(), this::turn);
    }

    /** Why no run goes on, where the operator cannot see it elsewhere. */
    public @Nullable String waiting() {
        ReplicaState.Wait trouble = loop.trouble();
        return trouble != null ? trouble.reason() : waiting;
    }

    /** Whether requests of runs that are queued already have to wait for tomorrow. */
    public boolean isOverdrawn() {
        return allowance.isOverdrawn();
    }

    private Duration turn() {
        List<Run> active = runs.active();
        State state = pooled.read();
        if (sweeps.addIfDue(active, state)) {
            return Duration.ZERO;
        }
        active.stream().filter(run -> run.status() == Run.Status.DRAINING).forEach(this::finishIfWritten);
        allowance.update(dispatcher.waitingRunCalls());
        Optional<Run> next = active.stream()
                .filter(run -> run.status() == Run.Status.RUNNING)
                .findFirst();
        if (next.isEmpty() || state.paused() || !allowance.isSpentForToday()) {
            waiting = null;
        }
        if (next.isEmpty() || state.paused()) {
            return active.isEmpty() || state.paused() ? IDLE : BUSY;
        }
        Run run = next.get();
        if (run.rowsLeft() <= 0) {
            runs.drain(run.id());
            return Duration.ZERO;
        }
        if (headStart.holdsBack(run)) {
            return BUSY;
        }
        Position from = position != null && position.run() == run.id() && position.pass() == run.pass()
                ? position
                : new Position(run.id(), run.pass(), run.cursor(), List.of(), new Stride());
        long room = Math.min(Math.max(STEP_ROWS, batchSize), Math.min(dispatcher.roomForRuns(), allowance.rows()));
        if (allowance.isSpentForToday()) {
            // It reads on until it meets a row that needs a call, so a run that needs no more can end today.
            if (!from.carried().isEmpty()) {
                waiting = "runs have spent today's runs.max-calls-per-day, and go on at 00:00 UTC";
                return IDLE;
            }
        } else if (room < batchSize) {
            return BUSY;
        }
        try {
            step(run, from, state, (int) Math.max(0, Math.min(room - room % batchSize, run.rowsLeft())));
        } catch (BadSqlGrammarException | DataIntegrityViolationException | UncategorizedSQLException e) {
            if (run.order().where() == null) {
                throw e;
            }
            runs.end(run.id(), Run.Status.FAILED, "the server rejected the condition: " + Trouble.describe(e));
        }
        return Duration.ZERO;
    }

    private void step(Run run, Position from, State state, int room) {
        KeyRange rest = run.order().range().above(from.reached());
        if (run.kind().isSweep()) {
            rest = rest.above(state.floor());
        }
        String filter = run.order().filter(stepper.source());
        try (Dispatcher.Reading reading = dispatcher.reading()) {
            long start = System.nanoTime();
            List<Candidate> rows = new ArrayList<>(stepper.among(from.carried(), filter));
            Stepper.Step step = stepper.step(
                    rest, filter, from.stride(), room == 0 ? LOOK_AHEAD_ROWS : Math.max(1, room - rows.size()));
            sweeps.scanned(run, System.nanoTime() - start);
            rows.addAll(step.rows());
            boolean atEnd = rest.above(step.reached()).isEmpty();

            List<Candidate> paidFor = run.kind().isRetry() ? removeHeld(rows) : List.of();
            held.release(paidFor);
            allowance.reserve(rows.size());
            Dispatcher.Sent sent = reading.send(run.id(), rows, free -> howMany(free, room, atEnd));
            allowance.spend(sent);

            List<BigInteger> carried = sent.left().stream().map(Candidate::key).toList();
            position = new Position(run.id(), run.pass(), step.reached(), carried, from.stride());
            BigInteger cursor =
                    carried.isEmpty() ? step.reached() : carried.get(0).subtract(BigInteger.ONE);
            runs.advance(run.id(), cursor, (long) sent.rows() + paidFor.size());
            if (atEnd && carried.isEmpty()) {
                runs.drain(run.id());
            }
        }
    }

    /** Only the last batch of a run may be partly filled. */
    private int howMany(int free, int room, boolean atEnd) {
        return free >= room ? room : atEnd ? free : free - free % batchSize;
    }

    private static List<Candidate> removeHeld(List<Candidate> rows) {
        List<Candidate> held =
                rows.stream().filter(row -> row.held() != Candidate.Held.NO).toList();
        rows.removeIf(row -> row.held() != Candidate.Held.NO);
        return held;
    }

    private void finishIfWritten(Run run) {
        if (dispatcher.hasRowsOf(run.id()) || (run.kind().isRetry() && !held.areTried())) {
            return;
        }
        if (run.kind() == Run.Kind.BACKFILL && run.pass() == 1) {
            runs.repeat(run.id());
            return;
        }
        if (run.kind().isSweep()) {
            sweeps.finished(run);
        }
        if (run.order().wholeTable()) {
            fenced.clearFloor(run.order().range().last());
        }
        if (runs.end(run.id(), Run.Status.FINISHED, null) && run.requested() > 0) {
            log.info(
                    "Run {} ({}) has finished after {} rows",
                    run.id(),
                    run.kind().name().toLowerCase(Locale.ROOT),
                    run.requested());
        }
    }

    @Override
    public void close() {
        loop.close();
    }
}
