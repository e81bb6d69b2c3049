package dev.custsync.writer.consume;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.GroupMember;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.writer.store.OutcomeStore;
import dev.custsync.writer.store.Tally;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Stores each poll, and then commits its offsets: the producer reads from them what has been written. */
public final class OutcomeListener implements GroupMember {

    /** In a stream of outcomes, polls start this far apart unless they are large anyway. A trickle never waits. */
    private static final Duration GATHERING = Duration.ofMillis(80);

    private static final int STREAM = 40;

    private final OutcomeStore store;
    private final HeldOutcomes held;
    private final DeadLetters deadLetters;
    private final String misses;
    private final Commits commits = new Commits();
    private boolean gathered;

    public OutcomeListener(OutcomeStore store, HeldOutcomes held, DeadLetters deadLetters, Topics topics) {
        this.store = store;
        this.held = held;
        this.deadLetters = deadLetters;
        this.misses = topics.misses();
    }

    @Override
    public boolean wantsLatest() {
        return gathered;
    }

    @Override
    public void onRecords(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        long start = System.nanoTime();
        Polls.transactions(records).forEach(this::store);
        for (int i = 0; i < records.size(); i++) {
            ConsumerRecord<byte[], byte[]> record = records.get(i);
            if (i + 1 == records.size() || !samePartition(record, records.get(i + 1))) {
                commits.reached(new TopicPartition(record.topic(), record.partition()), record.offset() + 1);
            }
        }
        commits.send(consumer);
        gathered = records.size() >= STREAM && records.size() < Polls.MAX_RECORDS / 2;
        if (gathered) {
            LockSupport.parkNanos(start + GATHERING.toNanos() - System.nanoTime());
        }
    }

    private void store(List<ConsumerRecord<byte[], byte[]>> records) {
        List<Outcome> outcomes = new ArrayList<>(records.size());
        List<ConsumerRecord<byte[], byte[]>> unreadable = new ArrayList<>();
        for (ConsumerRecord<byte[], byte[]> record : records) {
            try {
                if (record.value() != null || record.topic().equals(misses)) {
                    outcomes.add(Messages.read(record.value(), type(record)));
                }
            } catch (Messages.UnreadableException e) {
                unreadable.add(record);
            }
        }
        if (store.store(outcomes).of(Tally.Result.HELD) > 0) {
            held.wake();
        }
        // Only now, or each attempt during an outage of the database would leave another copy.
        unreadable.forEach(record -> deadLetters.read(record, type(record)));
    }

    private Class<? extends Outcome> type(ConsumerRecord<?, ?> record) {
        return record.topic().equals(misses) ? Miss.class : Detail.class;
    }

    private static boolean samePartition(ConsumerRecord<?, ?> one, ConsumerRecord<?, ?> other) {
        return one.partition() == other.partition() && one.topic().equals(other.topic());
    }

    @Override
    public void beforePoll(Consumer<?, ?> consumer) {
        commits.send(consumer);
    }

    @Override
    public void onRevoked(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {
        commits.send(consumer);
        commits.forget(partitions);
    }

    @Override
    public void onLost(Collection<TopicPartition> partitions) {
        commits.forget(partitions);
    }
}
