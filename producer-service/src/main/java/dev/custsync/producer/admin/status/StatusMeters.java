package dev.custsync.producer.admin.status;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The status as gauges. A scrape reads only memory. */
public final class StatusMeters implements MeterBinder {

    private static final Duration ONE_SCRAPE = Duration.ofMillis(200);

    private final StatusBoard board;
    private @Nullable Status scraped;

    public StatusMeters(StatusBoard board) {
        this.board = board;
    }

    @Override
    public void bindTo(MeterRegistry meters) {
        String rows = "Source rows in scope";
        gauge(meters, "rows", rows, status -> status.rows().pending(), "status", "pending");
        gauge(meters, "rows", rows, status -> status.rows().done(), "status", "done");
        gauge(meters, "rows", rows, status -> status.rows().notFound(), "status", "not_found");
        gauge(meters, "rows", rows, status -> status.rows().failed(), "status", "failed");
        gauge(
                meters,
                "rows.held.back",
                "Pending rows that only a backfill takes",
                status -> status.rows().heldBack());
        gauge(meters, "answers.held", "Answers that are paid for and not stored", Status::heldAnswers);
        String lag = "What waits for a stage: rows, requests or outcomes";
        gauge(meters, "lag", lag, status -> status.lag().producer(), "stage", "producer");
        gauge(meters, "lag", lag, status -> status.lag().live(), "stage", "live");
        gauge(meters, "lag", lag, status -> status.lag().backfill(), "stage", "backfill");
        gauge(meters, "lag", lag, status -> status.lag().writer(), "stage", "writer");
        String replicas = "Replicas that have been heard from lately";
        gauge(meters, "replicas", replicas, status -> status.services().enrichment(), "service", "enrichment");
        gauge(meters, "replicas", replicas, status -> status.services().writer(), "service", "writer");
        String reachable = "1 while it answers this producer";
        flag(meters, "reachable", reachable, status -> status.services().database(), "system", "database");
        flag(meters, "reachable", reachable, status -> status.services().kafka(), "system", "kafka");
        flag(
                meters,
                "leader",
                "1 while any producer leads",
                status -> status.services().leader());
        flag(meters, "paused", "1 while calls are paused", Status::paused);
        flag(
                meters,
                "waiting",
                "1 while a fault or a quota holds up work",
                status -> status.state().equals(Status.WAITING));
        flag(
                meters,
                "capture.binlog",
                "1 while capture reads the binlog",
                status -> "binlog".equals(status.capture().mode()));
        gauge(meters, "dead.letters", "Unreadable messages that Kafka holds", Status::deadLetters);
    }

    private void flag(MeterRegistry meters, String name, String description, Predicate<Status> test, String... tags) {
        gauge(meters, name, description, status -> test.test(status) ? 1 : 0, tags);
    }

    private void gauge(
            MeterRegistry meters,
            String name,
            String description,
            Function<Status, @Nullable Number> figure,
            String... tags) {
        Gauge.builder("custsync." + name, () -> requireNonNullElse(figure.apply(status()), Double.NaN))
                .description(description)
                .tags(tags)
                .register(meters);
    }

    private synchronized Status status() {
        if (scraped == null
                || Duration.between(scraped.at(), Instant.now()).abs().compareTo(ONE_SCRAPE) > 0) {
            scraped = board.latest();
        }
        return scraped;
    }
}
