package dev.custsync.writer.consume;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The offsets that one consumer has stored and Kafka does not know of yet. */
public final class Commits {

    private static final Logger log = LoggerFactory.getLogger(Commits.class);

    private final Map<TopicPartition, OffsetAndMetadata> open = new HashMap<>();

    public void reached(TopicPartition partition, long next) {
        open.put(partition, new OffsetAndMetadata(next));
    }

    /** What fails stays for the next call: the rows are stored, so there is no need to read them again. */
    public void send(Consumer<?, ?> consumer) {
        if (open.isEmpty()) {
            return;
        }
        try {
            consumer.commitSync(Map.copyOf(open));
            open.clear();
        } catch (KafkaException e) {
            log.debug("Could not commit offsets", e);
        }
    }

    public void forget(Collection<TopicPartition> partitions) {
        partitions.forEach(open::remove);
    }
}
