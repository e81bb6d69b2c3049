package dev.custsync.producer.admin.steer;

import dev.custsync.producer.admin.status.ReplayView;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.web.Json;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.admin.web.SlowReplies;
import dev.custsync.runtime.replay.Replays;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Starts and shows runs and replays. */
@RestController
public final class RunsController {

    record Retry(boolean notFound) {}

    record Since(@Nullable String since) {}

    private final Orders orders;
    private final Estimates estimates;
    private final Replays replays;
    private final SlowReplies slow;

    RunsController(Orders orders, Estimates estimates, Replays replays, SlowReplies slow) {
        this.orders = orders;
        this.estimates = estimates;
        this.replays = replays;
        this.slow = slow;
    }

    @GetMapping("/api/runs")
    List<RunView> runs() {
        return orders.list();
    }

    @GetMapping("/api/runs/{id}")
    RunView run(@PathVariable long id) {
        return orders.run(id);
    }

    @PostMapping("/api/backfill")
    Orders.Started backfill(HttpServletRequest request) throws IOException {
        return orders.start(orders.of(Json.read(request, Backfill.class)));
    }

    @PostMapping("/api/backfill/estimate")
    void estimateBackfill(HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        Backfill backfill = Json.read(request, Backfill.class);
        slow.answer(response, () -> estimates.of(orders.of(backfill)));
    }

    @PostMapping("/api/retry")
    Orders.Started retry(HttpServletRequest request) throws IOException {
        return orders.start(orders.retry(Json.read(request, Retry.class).notFound()));
    }

    @PostMapping("/api/retry/estimate")
    void estimateRetry(HttpServletRequest request, HttpServletResponse response)
            throws IOException, InterruptedException {
        Retry retry = Json.read(request, Retry.class);
        slow.answer(response, () -> estimates.of(orders.retry(retry.notFound())));
    }

    @GetMapping("/api/replay")
    ReplayView latestReplay() {
        return replays.latest()
                .map(ReplayView::of)
                .orElseThrow(() -> new Refusal(HttpStatus.NOT_FOUND, "There has been no replay."));
    }

    @PostMapping("/api/replay")
    ReplayView replay(HttpServletRequest request) throws IOException {
        String since = Json.read(request, Since.class).since();
        return replays.request(since == null ? null : instant(since))
                .map(ReplayView::of)
                .orElseThrow(
                        () -> new Refusal(HttpStatus.CONFLICT, "A replay is under way. Let it end, or cancel it."));
    }

    private static Instant instant(String text) {
        try {
            Instant since = OffsetDateTime.parse(text).toInstant();
            if (since.isAfter(Instant.now()) || since.isBefore(Instant.EPOCH)) {
                throw new Refusal("'since' is " + since + ", when no answer can have come. Give a time in the past.");
            }
            return since;
        } catch (DateTimeParseException e) {
            throw new Refusal("'since' takes a time with its zone, such as 2026-03-01T08:00:00Z.");
        }
    }
}
