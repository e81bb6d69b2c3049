package dev.custsync.writer.replay;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.runtime.kafka.GroupMember;
import dev.custsync.writer.consume.Commits;
import dev.custsync.writer.consume.Polls;
import dev.custsync.writer.replay.Progress.Part;
import dev.custsync.writer.store.OutcomeStore;
import dev.custsync.writer.store.Tally;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessException;

/**
 * One consumer of a replay. The group only divides the partitions: positions come from {@link Progress}, so that neither
 * an earlier replay's offsets nor their loss matter. They are committed all the same, for Kafka's own tools to show.
 */
final class ReplayListener implements GroupMember {

    private static final Logger log = LoggerFactory.getLogger(ReplayListener.class);

    private final OutcomeStore store;
    private final Progress progress;
    private final Commits commits = new Commits();
    private final Map<TopicPartition, Part> parts = new HashMap<>();

    /** Assigned and paused, until the database has said where to go on. */
    private final Set<TopicPartition> unplaced = new HashSet<>();

    ReplayListener(OutcomeStore store, Progress progress) {
        this.store = store;
        this.progress = progress;
    }

    @Override
    public void onAssigned(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {
        consumer.pause(partitions);
        unplaced.addAll(partitions);
        beforePoll(consumer);
    }

    @Override
    public void beforePoll(Consumer<?, ?> consumer) {
        try {
            // A part's last offsets may hold no record: compaction leaves gaps, and a topic can be replaced.
            for (TopicPartition partition : List.copyOf(parts.keySet())) {
                Part part = parts.get(partition);
                if (part != null && consumer.currentLag(partition).orElse(1) <= 0) {
                    advance(partition, part, part.end(), new Tally(), Progress.NO_STAMP, consumer);
                }
            }
            place(consumer);
            commits.send(consumer);
        } catch (DataAccessException | KafkaException e) {
            log.debug("The replay will look for its position again", e);
        }
    }

    private void place(Consumer<?, ?> consumer) {
        if (unplaced.isEmpty()) {
            return;
        }
        for (Part part : progress.parts()) {
            for (TopicPartition partition : unplaced) {
                if (partition.partition() == part.partition() && !part.isRead()) {
                    consumer.seek(partition, part.next());
                    consumer.resume(List.of(partition));
                    parts.put(partition, part);
                }
            }
        }
        unplaced.clear();
    }

    @Override
    public void onRecords(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        records.stream()
                .collect(Collectors.groupingBy(ConsumerRecord::partition))
                .values()
                .forEach(ofPartition -> Polls.transactions(ofPartition).forEach(piece -> replay(piece, consumer)));
    }

    private void replay(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        ConsumerRecord<byte[], byte[]> last = records.get(records.size() - 1);
        TopicPartition partition = new TopicPartition(last.topic(), last.partition());
        Part part = parts.get(partition);
        if (part == null || last.offset() < part.next()) {
            return;
        }
        List<Detail> details = new ArrayList<>(records.size());
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (record.value() != null && record.offset() >= part.next() && record.offset() < part.end()) {
                try {
                    details.add(Messages.read(record.value(), Detail.class));
                } catch (Messages.UnreadableException e) {
                    log.debug(
                            "Passed over {}@{}, which the writer moves to the dead letters",
                            partition,
                            record.offset());
                }
            }
        }
        long oldest = details.stream().mapToLong(Detail::at).min().orElse(Progress.NO_STAMP);
        advance(partition, part, Math.min(last.offset() + 1, part.end()), store.replay(details), oldest, consumer);
    }

    private void advance(
            TopicPartition partition, Part part, long next, Tally tally, long oldest, Consumer<?, ?> consumer) {
        boolean ours = progress.advance(part, next, tally, oldest);
        if (ours) {
            commits.reached(partition, next);
        } else {
            unplaced.add(partition);
        }
        if (ours && next < part.end()) {
            parts.put(partition, new Part(part.partition(), next, part.end()));
        } else {
            parts.remove(partition);
            consumer.pause(List.of(partition));
        }
    }

    @Override
    public void onRevoked(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {
        commits.send(consumer);
        onLost(partitions);
    }

    @Override
    public void onLost(Collection<TopicPartition> partitions) {
        partitions.forEach(parts::remove);
        partitions.forEach(unplaced::remove);
        commits.forget(partitions);
    }
}
