package dev.custsync.producer.admin.inspect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.Header;

/** Reads the latest dead letters. */
public final class DeadLetterBox {

    /** {@code text} is the start of the message. */
    public record Letter(Instant at, String source, String reason, int bytes, String text) {}

    /** {@code count} is of all that Kafka holds. */
    public record Letters(long count, List<Letter> letters) {}

    private static final int MOST_LETTERS = 100;
    private static final int BYTES_SHOWN = 1_000;
    private static final long PATIENCE = Duration.ofSeconds(10).toNanos();

    private final KafkaClients clients;
    private final TopicKeeper keeper;
    private final Topics topics;

    DeadLetterBox(KafkaClients clients, TopicKeeper keeper, Topics topics) {
        this.clients = clients;
        this.keeper = keeper;
        this.topics = topics;
    }

    Letters latest() {
        List<TopicPartition> partitions = keeper.partitions(topics.deadLetters());
        KafkaConsumer<byte[], byte[]> reader = clients.reader();
        try {
            reader.assign(partitions);
            Map<TopicPartition, Long> ends = reader.endOffsets(partitions);
            long count = 0;
            for (Map.Entry<TopicPartition, Long> start :
                    reader.beginningOffsets(partitions).entrySet()) {
                long end = requireNonNull(ends.get(start.getKey()));
                count += end - start.getValue();
                reader.seek(start.getKey(), Math.max(start.getValue(), end - MOST_LETTERS));
            }
            List<Letter> letters = new ArrayList<>();
            long start = System.nanoTime();
            while (ends.entrySet().stream().anyMatch(end -> reader.position(end.getKey()) < end.getValue())) {
                if (System.nanoTime() - start > PATIENCE) {
                    throw new KafkaException("the dead letters did not arrive in time");
                }
                reader.poll(Duration.ofMillis(200)).forEach(record -> letters.add(letterOf(record)));
            }
            return new Letters(
                    count,
                    letters.stream()
                            .sorted(Comparator.comparing(Letter::at).reversed())
                            .limit(MOST_LETTERS)
                            .toList());
        } finally {
            reader.close(CloseOptions.timeout(Duration.ZERO));
        }
    }

    private static Letter letterOf(ConsumerRecord<byte[], byte[]> record) {
        byte[] value = requireNonNullElse(record.value(), new byte[0]);
        return new Letter(
                Instant.ofEpochMilli(record.timestamp()),
                header(record, DeadLetters.SOURCE),
                header(record, DeadLetters.REASON),
                value.length,
                new String(value, 0, Math.min(value.length, BYTES_SHOWN), StandardCharsets.UTF_8));
    }

    private static String header(ConsumerRecord<byte[], byte[]> record, String name) {
        Header header = record.headers().lastHeader(name);
        return header == null || header.value() == null ? "" : new String(header.value(), StandardCharsets.UTF_8);
    }
}
