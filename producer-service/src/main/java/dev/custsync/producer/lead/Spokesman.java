package dev.custsync.producer.lead;

import dev.custsync.model.Control;
import dev.custsync.model.Message;
import dev.custsync.producer.capture.Capture;
import dev.custsync.producer.dispatch.Dispatcher;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.run.Runner;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.kafka.Announcer;
import dev.custsync.runtime.kafka.Topics;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Passes the operator's word from the database to the control topic, and the leader's notes the other way. */
final class Spokesman {

    static final Duration INTERVAL = Duration.ofMillis(400);

    private final StateStore states;
    private final RunStore runs;
    private final Announcer announcer;
    private final Dispatcher dispatcher;
    private final Capture capture;
    private final Runner runner;
    private State.@Nullable Notes saved;

    Spokesman(Surroundings around, JdbcTemplate leader, Dispatcher dispatcher, Capture capture, Runner runner) {
        this.states = new StateStore(leader, around.settings().name());
        this.runs = new RunStore(leader, around.settings().name());
        this.announcer = new Announcer(dispatcher.producer(), new Topics(around.settings()), Control.KEY);
        this.dispatcher = dispatcher;
        this.capture = capture;
        this.runner = runner;
    }

    void speak() {
        State state = states.read();
        // Saved before it is announced, so that no later leader stamps a request below it.
        long settledBefore = dispatcher.settledBefore();
        if (settledBefore != state.settledBefore()) {
            states.saveSettledBefore(settledBefore);
        }
        State.Notes notes = new State.Notes(capture.mode(), capture.whyPolling(), runner.waiting());
        if (!notes.equals(saved)) {
            states.saveNotes(notes);
            saved = notes;
        }
        announcer.announce(new Control(
                Message.VERSION,
                state.paused(),
                state.maxConcurrency(),
                state.maxRate(),
                runner.isOverdrawn(),
                runs.recentlyCancelled(),
                settledBefore));
    }
}
