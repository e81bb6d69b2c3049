package dev.custsync.producer.admin.steer;

import static java.util.Objects.requireNonNull;

import dev.custsync.producer.admin.census.Census;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.status.Status;
import dev.custsync.producer.admin.status.StatusBoard;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.replay.Replays;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import javax.sql.DataSource;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Ends the current piece of work: an operator's run, else a replay, else the sweep that is doing the backfill. */
public final class Cancellation {

    private final RunStore runs;
    private final StateStore states;
    private final Replays replays;
    private final StatusBoard board;
    private final Census census;
    private final TransactionTemplate transaction;

    Cancellation(RunStore runs, StateStore states, Replays replays, StatusBoard board, Census census, DataSource pool) {
        this.runs = runs;
        this.states = states;
        this.replays = replays;
        this.board = board;
        this.census = census;
        this.transaction = new TransactionTemplate(new JdbcTransactionManager(pool));
    }

    /** Returns what to tell the operator. */
    String cancel() {
        Status status = board.status();
        // The census of a large table may not have seen what a paused sweep is about to find.
        boolean inDoubt = status.paused() && status.rows().estimate();
        return requireNonNull(transaction.execute(unused -> cancel(inDoubt)));
    }

    private String cancel(boolean inDoubt) {
        List<Run> active = runs.active();
        Optional<Run> users =
                active.stream().filter(run -> !run.kind().isSweep()).findFirst();
        if (users.isEmpty() && replays.cancel()) {
            return "The replay is cancelled. What it has written stays." + next();
        }
        BigInteger floor = states.read().floor();
        // Raising the floor for a routine sweep would hide every row that is later set back to pending.
        Optional<Run> current = users.or(() -> active.stream()
                .filter(sweep -> inDoubt
                        || sweep.requested() > 0
                        || census.latest()
                                        .within(sweep.order().range().above(floor))
                                        .pending()
                                > 0)
                .max(Comparator.comparing(sweep -> sweep.order().range().last())));
        if (current.isEmpty()) {
            return active.isEmpty()
                    ? "Nothing to cancel: no run or replay is under way."
                    : "Nothing to cancel: only a routine sweep is under way, and it has found no pending row.";
        }
        Run run = current.get();
        if (!runs.end(run.id(), Run.Status.CANCELLED, null)) {
            return "Nothing was cancelled: run " + run.id() + " had just ended." + next();
        }
        String reply =
                "Run " + run.id() + " (" + RunView.word(run.kind()) + ") is cancelled. Calls in flight still finish.";
        if (run.kind().isSweep() || run.kind() == Run.Kind.BACKFILL) {
            states.raiseFloor(run.order().range().last());
            active.stream()
                    .filter(other -> other.kind().isSweep())
                    .forEach(sweep -> runs.end(sweep.id(), Run.Status.CANCELLED, null));
            reply += " Pending rows up to key " + states.read().floor()
                    + " are held back until 'custsync backfill'. Rows above it, and new customers, are still synced.";
        }
        return reply + next();
    }

    private String next() {
        return runs.active().stream()
                .filter(run -> !run.kind().isSweep() || run.requested() > 0)
                .findFirst()
                .map(run ->
                        " Run " + run.id() + " (" + RunView.word(run.kind()) + ") goes on; cancel again to end it too.")
                .orElse("");
    }
}
