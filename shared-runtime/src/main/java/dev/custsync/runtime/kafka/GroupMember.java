package dev.custsync.runtime.kafka;

import java.util.Collection;
import java.util.List;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** The work of one consumer in a {@link ConsumerGroup}. Only that consumer's thread calls it, and it commits itself. */
public interface GroupMember {

    /** If this throws, the same records come again after a second, without limit. */
    void onRecords(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer);

    /**
     * Whether to add what has arrived since to a poll's records. A consumer fetches ahead, so after a long turn it hands
     * out what was there when that turn began.
     */
    default boolean wantsLatest() {
        return false;
    }

    default void beforePoll(Consumer<?, ?> consumer) {}

    default void onAssigned(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {}

    /** The partitions are still ours until this returns. It is called on a clean stop too. */
    default void onRevoked(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {}

    /** The partitions may be someone else's already. */
    default void onLost(Collection<TopicPartition> partitions) {}
}
