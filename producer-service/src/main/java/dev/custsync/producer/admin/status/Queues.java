package dev.custsync.producer.admin.status;

import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;

/** What waits in Kafka. */
record Queues(long live, long backfill, long writer, long deadLetters) {

    static Queues read(Admin admin, TopicKeeper keeper, Topics topics) {
        GroupOffsets requests =
                GroupOffsets.read(admin, topics.enrichmentGroup(), keeper.partitions(topics.requests()));
        // The writer never reads the dead letters, so its lag there is their number.
        GroupOffsets outcomes = GroupOffsets.read(
                admin,
                topics.writerGroup(),
                keeper.partitions(List.of(topics.details(), topics.misses(), topics.deadLetters())));
        return new Queues(
                requests.lag(topics.live()),
                requests.lag(topics.backfill()),
                outcomes.lag(topics.details()) + outcomes.lag(topics.misses()),
                outcomes.lag(topics.deadLetters()));
    }

    long rows(int batchSize) {
        return live + backfill * batchSize + writer;
    }
}
