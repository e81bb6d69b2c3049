package dev.custsync.enrichment.window;

import static java.util.Objects.requireNonNull;

import dev.custsync.enrichment.gate.Gate;
import dev.custsync.enrichment.gate.Orders;
import dev.custsync.enrichment.inquiry.Job;
import dev.custsync.enrichment.inquiry.Lane;
import dev.custsync.model.Request;
import dev.custsync.runtime.kafka.ConsumerGroup;
import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.GroupMember;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One consumer of requests. It hands them to the gate and commits what has finished; it never waits for a call. */
public final class RequestConsumer implements GroupMember {

    private static final Logger log = LoggerFactory.getLogger(RequestConsumer.class);
    private static final Duration POLL = Duration.ofMillis(300);
    private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(3);
    private static final long COMMIT_INTERVAL = Duration.ofMillis(280).toNanos();
    private static final long RENEWAL_INTERVAL = Duration.ofSeconds(1).toNanos();

    /** Shorter than the session timeout: calls stop before the partitions can be anyone else's. */
    private static final long LEASE = Duration.ofSeconds(5).toNanos();

    private record Owned(OffsetWindow window, Lane lane) {}

    private final Gate gate;
    private final Orders orders;
    private final DeadLetters deadLetters;
    private final String liveTopic;
    private final Duration drainTime;
    private final Map<TopicPartition, Owned> owned = new HashMap<>();
    private final Set<TopicPartition> inheritanceUnknown = new HashSet<>();
    private Map<TopicPartition, OffsetAndMetadata> committed = Map.of();
    private long committedAt = System.nanoTime() - LEASE;

    private RequestConsumer(Gate gate, Orders orders, DeadLetters deadLetters, String liveTopic, Duration drainTime) {
        this.gate = gate;
        this.orders = orders;
        this.deadLetters = deadLetters;
        this.liveTopic = liveTopic;
        this.drainTime = drainTime;
    }

    public static ConsumerGroup.Spec spec(Settings settings, Gate gate, Orders orders, DeadLetters deadLetters) {
        Topics topics = new Topics(settings);
        Duration drainTime = settings.api().timeout().plusSeconds(5);
        return new ConsumerGroup.Spec(
                topics.enrichmentGroup(),
                topics.requests(),
                settings.partitions(),
                Map.of(),
                Map.of(
                        ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG,
                        ShareAssignor.class.getName(),
                        ShareAssignor.MOST_CONSUMERS,
                        (IntSupplier) orders::concurrency,
                        ConsumerConfig.MAX_POLL_RECORDS_CONFIG,
                        500,
                        // A consumer that is draining must not be taken for dead.
                        ConsumerConfig.MAX_POLL_INTERVAL_MS_CONFIG,
                        (int) drainTime.plusSeconds(60).toMillis()),
                POLL,
                drainTime,
                () -> new RequestConsumer(gate, orders, deadLetters, topics.live(), drainTime));
    }

    @Override
    public void onAssigned(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {
        for (TopicPartition partition : partitions) {
            Lane lane = new Lane(partition.partition(), partition.topic().equals(liveTopic));
            owned.put(partition, new Owned(new OffsetWindow(), lane));
            gate.open(lane);
        }
        inheritanceUnknown.addAll(partitions);
        committedAt = System.nanoTime() - LEASE;
        orders.apply();
    }

    @Override
    public void onRecords(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
        // All that can fail comes first, because the records then come again.
        if (!inheritanceUnknown.isEmpty()) {
            consumer.committed(inheritanceUnknown).forEach((partition, commit) -> {
                if (commit != null) {
                    ownedOf(partition).window().inherit(commit);
                }
            });
            inheritanceUnknown.clear();
        }
        List<Optional<Request>> requests = records.stream()
                .map(record -> deadLetters.read(record, Request.class))
                .toList();

        List<Job> jobs = new ArrayList<>();
        for (int i = 0; i < records.size(); i++) {
            long offset = records.get(i).offset();
            Owned partition = ownedOf(
                    new TopicPartition(records.get(i).topic(), records.get(i).partition()));
            if (partition.window().read(offset)) {
                Runnable finish = () -> partition.window().finish(offset);
                requests.get(i)
                        .filter(request -> !request.rows().isEmpty())
                        .ifPresentOrElse(request -> jobs.add(new Job(request, partition.lane(), finish)), finish);
            }
        }
        gate.submit(jobs);
    }

    @Override
    public void beforePoll(Consumer<?, ?> consumer) {
        boolean hasWork = owned.values().stream()
                .anyMatch(partition -> !partition.window().isEmpty());
        pauseFull(consumer);
        long age = System.nanoTime() - committedAt;
        if (age >= COMMIT_INTERVAL) {
            Map<TopicPartition, OffsetAndMetadata> checkpoints = checkpoints();
            if (!checkpoints.equals(committed) || (hasWork && age >= RENEWAL_INTERVAL)) {
                commit(checkpoints, consumer);
            }
        }
    }

    private void pauseFull(Consumer<?, ?> consumer) {
        Set<TopicPartition> assigned = consumer.assignment();
        Map<Boolean, List<TopicPartition>> byFullness = owned.keySet().stream()
                .filter(assigned::contains)
                .collect(Collectors.partitioningBy(
                        partition -> ownedOf(partition).window().isFull()));
        consumer.pause(byFullness.get(true));
        consumer.resume(byFullness.get(false));
    }

    /** An eager rebalance, like a stop, takes all partitions at once. */
    @Override
    public void onRevoked(Collection<TopicPartition> partitions, Consumer<?, ?> consumer) {
        gate.drain(lanes(), drainTime);
        // A stop may have left a wake-up behind, which spoils the first attempt.
        commit(checkpoints(), consumer);
        if (!checkpoints().equals(committed) && !commit(checkpoints(), consumer)) {
            log.warn("The last offsets could not be committed, so the last calls will be repeated");
        }
        forget();
    }

    @Override
    public void onLost(Collection<TopicPartition> partitions) {
        gate.drain(lanes(), Duration.ZERO);
        forget();
    }

    private boolean commit(Map<TopicPartition, OffsetAndMetadata> checkpoints, Consumer<?, ?> consumer) {
        if (checkpoints.isEmpty()) {
            return true;
        }
        long start = System.nanoTime();
        try {
            consumer.commitSync(checkpoints, COMMIT_TIMEOUT);
        } catch (KafkaException e) {
            log.debug("A commit failed", e);
            return false;
        }
        committed = checkpoints;
        committedAt = start;
        gate.lease(lanes(), start + LEASE);
        return true;
    }

    private Map<TopicPartition, OffsetAndMetadata> checkpoints() {
        Map<TopicPartition, OffsetAndMetadata> checkpoints = new HashMap<>();
        owned.forEach(
                (partition, state) -> state.window().checkpoint().ifPresent(at -> checkpoints.put(partition, at)));
        return checkpoints;
    }

    private void forget() {
        owned.clear();
        inheritanceUnknown.clear();
        committed = Map.of();
        orders.apply();
    }

    private List<Lane> lanes() {
        return owned.values().stream().map(Owned::lane).toList();
    }

    private Owned ownedOf(TopicPartition partition) {
        return requireNonNull(owned.get(partition));
    }
}
