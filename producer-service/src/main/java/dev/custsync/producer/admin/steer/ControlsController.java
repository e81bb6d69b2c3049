package dev.custsync.producer.admin.steer;

import dev.custsync.producer.admin.web.Json;
import dev.custsync.producer.admin.web.Reply;
import dev.custsync.producer.lead.LeaderLock;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.settings.Settings;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Pause, resume, cancel and limit. They are saved in the database, from which the leader tells every replica. */
@RestController
public final class ControlsController {

    private static final Logger log = LoggerFactory.getLogger(ControlsController.class);

    private final Settings settings;
    private final JdbcTemplate jdbc;
    private final StateStore states;
    private final Cancellation cancellation;

    ControlsController(Settings settings, JdbcTemplate jdbc, StateStore states, Cancellation cancellation) {
        this.settings = settings;
        this.jdbc = jdbc;
        this.states = states;
        this.cancellation = cancellation;
    }

    @PostMapping("/api/pause")
    Reply pause() {
        states.savePaused(true);
        return reply("Paused. Calls in flight still finish, and new customers wait too, until 'custsync resume'.");
    }

    @PostMapping("/api/resume")
    Reply resume() {
        states.savePaused(false);
        return reply("Resumed.");
    }

    @PostMapping("/api/cancel")
    Reply cancel() {
        return reply(cancellation.cancel());
    }

    @PostMapping("/api/limit")
    Reply limit(HttpServletRequest request) throws IOException {
        Limits limits = Json.read(request, Limits.class);
        State state = states.read();
        states.saveLimits(limits.concurrencyOr(state.maxConcurrency()), limits.rateOr(state.maxRate()));
        return reply(Limits.describe(states.read(), settings.api()));
    }

    private Reply reply(String message) {
        log.info("By an operator's command: {}", message);
        return new Reply(
                LeaderLock.isHeld(jdbc, settings.name())
                        ? message
                        : message + " No producer leads just now; the other services hear of it as soon as one does.");
    }
}
