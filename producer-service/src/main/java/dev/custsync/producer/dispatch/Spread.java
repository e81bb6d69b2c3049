package dev.custsync.producer.dispatch;

import dev.custsync.runtime.kafka.GroupOffsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** Gives each request to the partition with the shortest queue, so that a slow or dead replica holds up few of them. */
final class Spread {

    private final Map<TopicPartition, Long> queued = new HashMap<>();
    private int turn;

    synchronized void measured(GroupOffsets offsets) {
        offsets.positions().forEach((partition, position) -> queued.put(partition, position.lag()));
    }

    synchronized TopicPartition next(List<TopicPartition> partitions) {
        turn = (turn + 1) % partitions.size();
        TopicPartition shortest = partitions.get(turn);
        for (TopicPartition partition : partitions) {
            if (queued.getOrDefault(partition, 0L) < queued.getOrDefault(shortest, 0L)) {
                shortest = partition;
            }
        }
        queued.merge(shortest, 1L, Long::sum);
        return shortest;
    }
}
