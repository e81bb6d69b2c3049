package dev.custsync.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.FinishedOffsets;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** How far a consumer group has come in each partition, at one moment. */
public record GroupOffsets(Map<TopicPartition, Position> positions) {

    /**
     * One partition.
     *
     * @param next the lowest offset that the group has yet to finish
     * @param finished the offsets from {@code next} on that it has finished out of order
     */
    public record Position(long next, BitSet finished, long end) {

        public long lag() {
            return Math.max(0, end - next - finished.cardinality());
        }

        public boolean hasFinished(long offset) {
            return offset < next || (offset - next < FinishedOffsets.MAX_SPAN && finished.get((int) (offset - next)));
        }
    }

    /** The ends are read after the commits, so they include all that the committed work has caused. */
    public static GroupOffsets read(Admin admin, String group, List<TopicPartition> partitions) {
        var starts = list(admin, partitions, OffsetSpec.earliest());
        Map<TopicPartition, OffsetAndMetadata> commits =
                KafkaClients.result(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        var ends = KafkaClients.result(list(admin, partitions, OffsetSpec.latest()));
        Map<TopicPartition, Position> positions = new HashMap<>();
        KafkaClients.result(starts).forEach((partition, start) -> {
            long end = requireNonNull(ends.get(partition)).offset();
            OffsetAndMetadata commit = commits.get(partition);
            // Without a commit that lies within the log, a consumer starts at the earliest offset.
            boolean valid = commit != null && commit.offset() >= start.offset() && commit.offset() <= end;
            positions.put(
                    partition,
                    valid
                            ? new Position(
                                    requireNonNull(commit).offset(), FinishedOffsets.read(commit.metadata()), end)
                            : new Position(start.offset(), new BitSet(), end));
        });
        return new GroupOffsets(positions);
    }

    private static Future<Map<TopicPartition, ListOffsetsResultInfo>> list(
            Admin admin, List<TopicPartition> partitions, OffsetSpec spec) {
        return admin.listOffsets(partitions.stream().collect(Collectors.toMap(Function.identity(), partition -> spec)))
                .all();
    }

    public long lag() {
        return positions.values().stream().mapToLong(Position::lag).sum();
    }

    public long lag(String topic) {
        return positions.entrySet().stream()
                .filter(entry -> entry.getKey().topic().equals(topic))
                .mapToLong(entry -> entry.getValue().lag())
                .sum();
    }

    public Map<TopicPartition, Long> ends() {
        return positions.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().end()));
    }

    /** Whether the group has finished everything below these offsets, as far as the log still has it. */
    public boolean hasReached(Map<TopicPartition, Long> offsets) {
        return offsets.entrySet().stream().allMatch(entry -> {
            Position position = positions.get(entry.getKey());
            return position != null && position.next() >= Math.min(entry.getValue(), position.end());
        });
    }
}
