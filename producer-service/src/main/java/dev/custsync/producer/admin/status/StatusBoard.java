package dev.custsync.producer.admin.status;

import dev.custsync.model.ReplicaState;
import dev.custsync.producer.admin.census.Census;
import dev.custsync.producer.admin.census.Counts;
import dev.custsync.producer.admin.census.Tally;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Puts the status together from the database, Kafka and the census, and waits only a moment for any of them. */
public final class StatusBoard implements AutoCloseable {

    private static final long PATIENCE = Duration.ofMillis(130).toNanos();
    private static final long EXACT_FOR = Duration.ofSeconds(1).toNanos();
    private static final int RUNS_FOLLOWED = 20;

    private final Settings settings;
    private final ControlFeed feed;
    private final Census census;
    private final Probe<Stored> database;
    private final Probe<Queues> kafka;
    private final Speed rowSpeed = new Speed();
    private final Speed callSpeed = new Speed();

    public StatusBoard(Surroundings around, JdbcTemplate jdbc, RunStore runs, Census census) {
        this.settings = around.settings();
        this.feed = around.feed();
        this.census = census;
        this.database = new Probe<>("status of the database", around.pulses(), () -> {
            Stored stored = Stored.read(jdbc, settings.name(), around.state(), runs);
            census.follow(
                    stored.state(),
                    Stream.concat(
                                    stored.active().stream(),
                                    runs.latest(RUNS_FOLLOWED).stream().filter(run -> !run.isActive()))
                            .toList());
            return stored;
        });
        this.kafka = new Probe<>(
                "status of Kafka",
                around.pulses(),
                () -> Queues.read(around.admin(), around.keeper(), new Topics(settings)));
        feed.onPoll(() -> {
            long now = System.nanoTime();
            rowSpeed.heard(counters(ReplicaState.Writer.class, ReplicaState.Writer::stored), now);
            callSpeed.heard(counters(ReplicaState.Enrichment.class, ReplicaState.Enrichment::calls), now);
        });
    }

    /** Read afresh, as far as a moment allows. */
    public Status status() {
        try {
            CompletableFuture.allOf(kafka.refresh(), database.refresh().thenCompose(read -> census.refresh()))
                    .get(PATIENCE, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            // The last readings serve.
        }
        return latest();
    }

    /** From readings that are a few seconds old. It costs neither a statement nor a request. */
    public Status latest() {
        long now = System.nanoTime();
        ReplicaState.Wait databaseTrouble = database.trouble();
        ReplicaState.Wait kafkaTrouble = kafka.trouble();
        Stored stored = database.latest();
        Queues queues = kafkaTrouble == null ? kafka.latest() : null;
        Tally tally = census.latest();
        Collection<ReplicaState.Enrichment> enrichment =
                feed.replicas(ReplicaState.Enrichment.class).values();
        Collection<ReplicaState.Writer> writers =
                feed.replicas(ReplicaState.Writer.class).values();

        Status.Rows rows = rows(tally, stored, now);
        long queued = queues == null ? 0 : queues.rows(settings.api().batchSize());
        long unrequested = stored == null ? 0 : stored.unrequested(tally, queued);
        long left = queued + unrequested;
        boolean paused = stored != null && stored.state().paused();
        boolean busy = left > 0 || (stored != null && (stored.hasUsersRun() || stored.replay() != null));
        List<Status.Wait> faults = Reasons.faults(databaseTrouble, kafkaTrouble, stored, enrichment, writers);
        List<Status.Wait> choices = stored == null ? List.of() : Reasons.choices(stored, rows.heldBack());
        double speed = rowSpeed.perSecond(now);
        State.Notes notes = stored == null || !stored.leader()
                ? new State.Notes(null, null, null)
                : stored.state().notes();

        return new Status(
                settings.name(),
                Instant.now(),
                paused ? Status.PAUSED : !faults.isEmpty() ? Status.WAITING : busy ? Status.WORKING : Status.IDLE,
                Stream.concat(faults.stream(), choices.stream()).toList(),
                rows,
                speed,
                left > 0 && speed > 0 && !paused ? Long.valueOf((long) Math.ceil(left / speed)) : null,
                queues == null
                        ? new Status.Lag(null, null, null, null)
                        : new Status.Lag(unrequested, queues.live(), queues.backfill(), queues.writer()),
                api(enrichment, stored, now),
                paused,
                new Status.Capture(notes.captureMode(), notes.capture()),
                new Status.Services(
                        databaseTrouble == null,
                        kafkaTrouble == null,
                        databaseTrouble == null && stored != null && stored.leader(),
                        enrichment.size(),
                        writers.size()),
                stored == null
                        ? List.of()
                        : stored.active().stream()
                                .map(run -> RunView.of(run, tally))
                                .toList(),
                stored == null ? null : stored.replay(),
                stored == null ? 0 : stored.heldAnswers(),
                queues == null ? null : queues.deadLetters());
    }

    private static Status.Rows rows(Tally tally, @Nullable Stored stored, long now) {
        Counts all = tally.within(KeyRange.ALL);
        return new Status.Rows(
                all.total(),
                all.pending(),
                all.done(),
                all.notFound(),
                all.failed(),
                stored == null
                        ? 0
                        : tally.within(KeyRange.ALL.upTo(stored.state().floor()))
                                .pending(),
                !tally.isCountedSince(now - EXACT_FOR));
    }

    private Status.Api api(Collection<ReplicaState.Enrichment> replicas, @Nullable Stored stored, long now) {
        return new Status.Api(
                replicas.stream().mapToInt(ReplicaState.Enrichment::inFlight).sum(),
                replicas.stream().mapToInt(ReplicaState.Enrichment::limit).sum(),
                replicas.stream().mapToLong(ReplicaState.Enrichment::calls).sum(),
                replicas.stream().mapToLong(ReplicaState.Enrichment::refused).sum(),
                callSpeed.perSecond(now),
                settings.api().maxConcurrency(),
                settings.api().maxRate(),
                stored == null ? null : stored.state().maxConcurrency(),
                stored == null ? null : stored.state().maxRate());
    }

    private <S extends ReplicaState> Map<String, Long> counters(Class<S> kind, Function<S, Long> counter) {
        return feed.replicas(kind).entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, replica -> counter.apply(replica.getValue())));
    }

    @Override
    public void close() {
        database.close();
        kafka.close();
    }
}
