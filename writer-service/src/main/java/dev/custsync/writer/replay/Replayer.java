package dev.custsync.writer.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.ConsumerGroup;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.replay.Replay;
import dev.custsync.runtime.replay.Replay.State;
import dev.custsync.runtime.replay.Replays;
import dev.custsync.writer.consume.Polls;
import dev.custsync.writer.replay.Progress.Part;
import dev.custsync.writer.store.Layouts;
import dev.custsync.writer.store.OutcomeStore;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Takes the requested replay through its states. Its consumers exist only while there is something to read. */
public final class Replayer implements AutoCloseable {

    private static final Duration IDLE = Duration.ofSeconds(1);
    private static final Duration WHILE_READING = Duration.ofMillis(200);

    /** The way to Kafka. */
    public record Kafka(Topics topics, Admin admin, KafkaClients clients, TopicKeeper keeper) {}

    private record Reading(long replay, ConsumerGroup consumers) {}

    private final JdbcTemplate jdbc;
    private final OutcomeStore store;
    private final Layouts layouts;
    private final Kafka kafka;
    private final Pulses pulses;
    private final Replays replays;
    private final Loop loop;
    private volatile @Nullable Reading reading;
    private boolean closed;

    public Replayer(JdbcTemplate jdbc, OutcomeStore store, Layouts layouts, Kafka kafka, Pulses pulses) {
        this.jdbc = jdbc;
        this.store = store;
        this.layouts = layouts;
        this.kafka = kafka;
        this.pulses = pulses;
        this.replays = new Replays(jdbc, kafka.topics().prefix());
        this.loop = Loop.start("replay", pulses, this::step);
    }

    public ReplicaState.@Nullable Wait trouble() {
        Reading current = reading;
        return current == null ? loop.trouble() : current.consumers().trouble();
    }

    private Duration step() {
        Replay replay = replays.latest().orElse(null);
        Reading current = reading;
        if (current != null && (replay == null || replay.id() != current.replay() || replay.state() != State.READING)) {
            stopReading();
        }
        if (replay == null) {
            return IDLE;
        }
        Progress progress = new Progress(jdbc, kafka.topics().prefix(), replay.id());
        return switch (replay.state()) {
            case REQUESTED -> begin(replay, progress);
            case READING -> read(replay, progress);
            case COUNTING -> count(progress);
            case DONE, CANCELLED -> IDLE;
        };
    }

    private Duration begin(Replay replay, Progress progress) {
        var firsts = offsets(
                replay.since() == null
                        ? OffsetSpec.earliest()
                        : OffsetSpec.forTimestamp(replay.since().toEpochMilli()));
        progress.begin(offsets(OffsetSpec.latest()).entrySet().stream()
                .map(entry -> {
                    long end = entry.getValue().offset();
                    long first = requireNonNull(firsts.get(entry.getKey())).offset();
                    // Negative where nothing is that recent.
                    return new Part(entry.getKey().partition(), first < 0 ? end : Math.min(first, end), end);
                })
                .toList());
        return Duration.ZERO;
    }

    private Map<TopicPartition, ListOffsetsResultInfo> offsets(OffsetSpec spec) {
        List<TopicPartition> partitions =
                kafka.keeper().partitions(kafka.topics().details());
        return KafkaClients.result(kafka.admin()
                .listOffsets(partitions.stream().collect(toMap(partition -> partition, partition -> spec)))
                .all());
    }

    private synchronized Duration read(Replay replay, Progress progress) {
        if (replay.read() >= replay.total()) {
            progress.move(State.READING, State.COUNTING);
            return Duration.ZERO;
        }
        if (reading == null && !closed) {
            layouts.refresh();
            Topics topics = kafka.topics();
            ConsumerGroup consumers = new ConsumerGroup(
                    Polls.spec(
                            topics.replayGroup(),
                            List.of(topics.details()),
                            topics.partitions(),
                            () -> new ReplayListener(store, progress)),
                    kafka.clients(),
                    kafka.keeper(),
                    pulses);
            consumers.start();
            reading = new Reading(replay.id(), consumers);
        }
        return WHILE_READING;
    }

    private Duration count(Progress progress) {
        BigInteger after = progress.countedKey();
        store.countOlder(after, progress.oldestStamp())
                .ifPresentOrElse(
                        step -> progress.counted(after, step), () -> progress.move(State.COUNTING, State.DONE));
        return Duration.ZERO;
    }

    private synchronized void stopReading() {
        Reading current = reading;
        if (current != null) {
            current.consumers().stop();
            reading = null;
        }
    }

    @Override
    public void close() {
        loop.close();
        synchronized (this) {
            closed = true;
            stopReading();
        }
    }
}
