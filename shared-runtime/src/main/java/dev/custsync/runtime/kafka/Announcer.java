package dev.custsync.runtime.kafka;

import dev.custsync.model.Message;
import dev.custsync.model.Messages;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.jspecify.annotations.Nullable;

/** Keeps one key of the control topic current: at once when its message changes, and every few seconds anyway. */
public final class Announcer {

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final byte[] key;
    private @Nullable Message last;
    private long lastAt;

    public Announcer(Producer<byte[], byte[]> producer, Topics topics, String key) {
        this.producer = producer;
        this.topic = topics.control();
        this.key = key.getBytes(StandardCharsets.UTF_8);
    }

    /** Reports this process's state twice a second, until the result is closed. */
    public static AutoCloseable report(
            Producer<byte[], byte[]> producer,
            Topics topics,
            Pulses pulses,
            String keyPrefix,
            Supplier<ReplicaState> state) {
        Announcer announcer = new Announcer(producer, topics, keyPrefix + UUID.randomUUID());
        Loop loop = Loop.start(keyPrefix + "state", pulses, () -> {
            announcer.announce(state.get());
            return Duration.ofMillis(500);
        });
        return () -> {
            loop.close();
            var unused = announcer.send(Messages.write(state.get()));
            unused = announcer.send(null);
        };
    }

    /** Returns once Kafka has the message. */
    public void announce(Message message) {
        if (!message.equals(last) || System.nanoTime() - lastAt > ControlFeed.REPEAT.toNanos()) {
            KafkaClients.result(send(Messages.write(message)));
            last = message;
            lastAt = System.nanoTime();
        }
    }

    private Future<RecordMetadata> send(byte @Nullable [] value) {
        return producer.send(new ProducerRecord<>(topic, 0, key, value));
    }
}
