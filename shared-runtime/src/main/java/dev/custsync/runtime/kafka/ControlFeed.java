package dev.custsync.runtime.kafka;

import dev.custsync.model.Control;
import dev.custsync.model.Messages;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Follows the control topic: the leader's last word, and the state of every replica that is still talking. */
public final class ControlFeed implements AutoCloseable {

    /** A replica repeats its state at least this often. */
    static final Duration REPEAT = Duration.ofSeconds(4);

    private static final Logger log = LoggerFactory.getLogger(ControlFeed.class);
    private static final long FRESH_MILLIS = 3 * REPEAT.toMillis();

    private record Heard(ReplicaState state, long at) {}

    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicKeeper keeper;
    private final String topic;
    private final Map<String, Heard> replicas = new ConcurrentHashMap<>();
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();
    private final Loop loop;
    private List<Uuid> identity = List.of();
    private Map<TopicPartition, Long> history = Map.of();
    private @Nullable Control latest;
    private volatile @Nullable Control control;

    public ControlFeed(KafkaClients clients, TopicKeeper keeper, Topics topics, Pulses pulses) {
        this.consumer = clients.reader();
        this.keeper = keeper;
        this.topic = topics.control();
        this.loop = Loop.start("control", pulses, this::follow);
    }

    /** Null until the topic has been read to its end and a leader has spoken: nobody may assume "not paused". */
    public @Nullable Control control() {
        return control;
    }

    /** The replicas of one kind, by their key. */
    public <S extends ReplicaState> Map<String, S> replicas(Class<S> kind) {
        long oldest = System.currentTimeMillis() - FRESH_MILLIS;
        replicas.values().removeIf(heard -> heard.at() < oldest);
        return replicas.entrySet().stream()
                .filter(entry -> kind.isInstance(entry.getValue().state()))
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> kind.cast(entry.getValue().state())));
    }

    /** Calls the listener after every poll, so at least once a second. */
    public void onPoll(Runnable listener) {
        listeners.add(listener);
    }

    private synchronized Duration follow() {
        List<Uuid> now = keeper.identity(List.of(topic));
        if (!now.equals(identity)) {
            List<TopicPartition> partitions = keeper.partitions(topic);
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            history = consumer.endOffsets(partitions);
            identity = now;
        }
        consumer.poll(Duration.ofSeconds(1)).forEach(this::hear);
        if (history.entrySet().stream().allMatch(end -> consumer.position(end.getKey()) >= end.getValue())) {
            control = latest;
        }
        listeners.forEach(Runnable::run);
        return Duration.ZERO;
    }

    private void hear(ConsumerRecord<byte[], byte[]> record) {
        String key = record.key() == null ? "" : new String(record.key(), StandardCharsets.UTF_8);
        // Another machine's clock only has to judge what was written before we listened.
        boolean old = record.offset() < history.getOrDefault(new TopicPartition(topic, record.partition()), 0L);
        long at = old ? record.timestamp() : System.currentTimeMillis();
        try {
            if (record.value() == null) {
                replicas.remove(key);
            } else if (key.equals(Control.KEY)) {
                latest = Messages.read(record.value(), Control.class);
            } else if (key.startsWith(ReplicaState.Enrichment.KEY_PREFIX)) {
                replicas.put(key, new Heard(Messages.read(record.value(), ReplicaState.Enrichment.class), at));
            } else if (key.startsWith(ReplicaState.Writer.KEY_PREFIX)) {
                replicas.put(key, new Heard(Messages.read(record.value(), ReplicaState.Writer.class), at));
            }
        } catch (Messages.UnreadableException e) {
            log.warn("Skipped offset {} of {}: {}", record.offset(), topic, e.getMessage());
        }
    }

    @Override
    public void close() {
        loop.close(consumer::wakeup);
        synchronized (this) {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
