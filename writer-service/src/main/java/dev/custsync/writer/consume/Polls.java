package dev.custsync.writer.consume;

import dev.custsync.runtime.kafka.ConsumerGroup;
import dev.custsync.runtime.kafka.GroupMember;
import dev.custsync.writer.store.Pieces;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** How the writer consumes: few consumers with large polls, since a transaction costs the same for any number of rows. */
public final class Polls {

    static final int MAX_RECORDS = 4_000;

    /** Parsed JSON takes many times the room of its text. */
    private static final Pieces TRANSACTION = new Pieces(MAX_RECORDS, 2 << 20);

    private Polls() {}

    public static ConsumerGroup.Spec spec(
            String group, List<String> topics, int partitions, Supplier<GroupMember> members) {
        // With two, one prepares its next transaction while the database works on the other's.
        int consumers = Math.min(partitions, Math.max(2, Runtime.getRuntime().availableProcessors() / 2));
        return new ConsumerGroup.Spec(
                group,
                topics,
                consumers,
                Map.of("max.poll.records", MAX_RECORDS, "max.partition.fetch.bytes", 256 << 10),
                Map.of(),
                Duration.ofSeconds(1),
                Duration.ofSeconds(5),
                members);
    }

    /** The records of each transaction, which for items of an ordinary size is the whole poll. */
    public static List<List<ConsumerRecord<byte[], byte[]>>> transactions(
            List<ConsumerRecord<byte[], byte[]>> records) {
        return TRANSACTION.of(records, ConsumerRecord::serializedValueSize);
    }
}
