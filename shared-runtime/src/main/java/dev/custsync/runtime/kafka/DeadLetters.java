package dev.custsync.runtime.kafka;

import dev.custsync.model.Message;
import dev.custsync.model.Messages;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps unreadable messages, byte for byte, so that their partition can move on. */
public final class DeadLetters {

    /** The header with the topic, partition and offset that the message came from. */
    public static final String SOURCE = "custsync-source";

    /** The header that says why it could not be read. */
    public static final String REASON = "custsync-reason";

    private static final Logger log = LoggerFactory.getLogger(DeadLetters.class);

    private final Producer<byte[], byte[]> producer;
    private final Topics topics;

    public DeadLetters(Producer<byte[], byte[]> producer, Topics topics) {
        this.producer = producer;
        this.topics = topics;
    }

    /** The record's message, or nothing once Kafka has acknowledged the record as a dead letter. */
    public <M extends Message> Optional<M> read(ConsumerRecord<byte[], byte[]> record, Class<M> type) {
        try {
            return Optional.of(Messages.read(record.value(), type));
        } catch (Messages.UnreadableException e) {
            keep(record, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    private void keep(ConsumerRecord<byte[], byte[]> record, String reason) {
        String source = record.topic() + "-" + record.partition() + "@" + record.offset();
        ProducerRecord<byte[], byte[]> letter =
                new ProducerRecord<>(topics.deadLetters(), record.key(), record.value());
        letter.headers()
                .add(SOURCE, source.getBytes(StandardCharsets.UTF_8))
                .add(REASON, reason.getBytes(StandardCharsets.UTF_8));
        try {
            KafkaClients.result(producer.send(letter));
            log.warn("Moved {} to {}: {}", source, topics.deadLetters(), reason);
        } catch (RecordTooLargeException e) {
            log.warn("Skipped {}, which is too large for {}: {}", source, topics.deadLetters(), reason);
        }
    }
}
