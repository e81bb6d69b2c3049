package dev.custsync.producer.admin.steer;

import dev.custsync.producer.admin.census.Census;
import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;

/** Turns an operator's requests into runs. */
public final class Orders {

    private static final int MOST_ACTIVE = 100;
    private static final int ROWS_TRIED = 200;
    private static final int RUNS_LISTED = 20;

    /** The new run, and what else the operator should know. */
    public record Started(RunView run, List<String> notes) {}

    private final Settings settings;
    private final Stepper stepper;
    private final StateStore states;
    private final RunStore runs;
    private final Census census;

    Orders(Settings settings, RangeReader reader, StateStore states, RunStore runs, Census census) {
        this.settings = settings;
        this.stepper = new Stepper(reader.jdbc(), settings);
        this.states = states;
        this.runs = runs;
        this.census = census;
    }

    /** A condition is tried on a few rows first, so that a bad one is refused now and not in the run. */
    Run.Order of(Backfill request) {
        Run.Order order = request.order(stepper.highestKey().max(states.read().floor()));
        if (order.where() != null) {
            KeyRange few = stepper.firstRows(order.range(), ROWS_TRIED);
            RangeReader.judging("the condition", () -> stepper.within(few, order.filter(stepper.source()), ROWS_TRIED));
        }
        return order;
    }

    Run.Order retry(boolean notFound) {
        return new Run.Order(
                notFound ? Run.Kind.RETRY_NOT_FOUND : Run.Kind.RETRY,
                KeyRange.ALL.upTo(stepper.highestKey()),
                null,
                null,
                false);
    }

    Started start(Run.Order order) {
        if (runs.active().size() >= MOST_ACTIVE) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    MOST_ACTIVE + " runs are waiting for their turn. Let some end, or cancel them.");
        }
        List<String> notes = notes(order);
        return new Started(run(runs.add(order)), notes);
    }

    /** What would surprise an operator who starts this run. */
    List<String> notes(Run.Order order) {
        State state = states.read();
        List<Run> active = runs.active();
        List<String> notes = new ArrayList<>();
        if (state.paused()) {
            notes.add("Calls are paused, so the run waits for 'custsync resume'.");
        }
        active.stream()
                .filter(run -> !run.kind().isSweep() && run.status() == Run.Status.RUNNING)
                .reduce((earlier, later) -> later)
                .ifPresent(run -> notes.add("It gets its turn after run " + run.id() + "."));
        long swept = census.latest()
                .within(new KeyRange(state.floor(), state.firstKey()))
                .pending();
        if (order.kind() == Run.Kind.BACKFILL && !order.wholeTable() && swept > 0) {
            notes.add(String.format(
                    Locale.ROOT,
                    "This only puts these rows first: a sweep buys the other pending rows too, about %,d in all. To buy no"
                            + " more than you ask for, end the sweep with 'custsync cancel'%s.",
                    swept,
                    settings.existingRows() == Settings.ExistingRows.ALL
                            ? ", or set existing-rows: on-request before the first start"
                            : ""));
        }
        return notes;
    }

    RunView run(long id) {
        return runs.find(id)
                .map(this::view)
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "There is no run " + id + "."));
    }

    /** Sweeps that found nothing are left out. */
    List<RunView> list() {
        Stream<Run> ended = runs.latest(MOST_ACTIVE + RUNS_LISTED).stream()
                .filter(run -> !run.isActive())
                .filter(run -> !run.kind().isSweep() || run.requested() > 0 || run.status() != Run.Status.FINISHED)
                .limit(RUNS_LISTED);
        return Stream.concat(runs.active().stream(), ended).map(this::view).toList();
    }

    private RunView view(Run run) {
        return RunView.of(run, census.latest());
    }
}
