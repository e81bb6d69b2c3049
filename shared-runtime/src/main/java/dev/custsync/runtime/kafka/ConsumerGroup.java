package dev.custsync.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.health.Trouble;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.BatchConsumerAwareMessageListener;
import org.springframework.kafka.listener.BatchInterceptor;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ConsumerAwareRebalanceListener;
import org.springframework.kafka.listener.ContainerProperties;

/**
 * This process's consumers in one group, each with a {@link GroupMember} of its own. No record is ever skipped, which
 * Spring's default error handler would do. They start afresh when a topic is replaced or a consumer has died.
 */
public final class ConsumerGroup implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(ConsumerGroup.class);
    private static final Duration RETRY = Duration.ofSeconds(1);
    private static final Duration LATEST_PATIENCE = Duration.ofMillis(10);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(90);

    /**
     * What to consume, and how.
     *
     * @param tuning consumer properties that the user's settings may override
     * @param fixed consumer properties that they may not
     * @param drainTime how long a member may take in {@link GroupMember#onRevoked}
     */
    public record Spec(
            String group,
            List<String> topics,
            int consumers,
            Map<String, ?> tuning,
            Map<String, ?> fixed,
            Duration pollTimeout,
            Duration drainTime,
            Supplier<GroupMember> members) {}

    private record Seat(GroupMember member, Pulses.Pulse pulse) {}

    private final Spec spec;
    private final KafkaClients clients;
    private final TopicKeeper keeper;
    private final Pulses pulses;
    private final Trouble trouble;
    private final Map<Thread, Seat> seats = new ConcurrentHashMap<>();
    private volatile @Nullable ConcurrentMessageListenerContainer<byte[], byte[]> container;
    private volatile @Nullable Loop supervisor;
    private List<Uuid> identity = List.of();

    public ConsumerGroup(Spec spec, KafkaClients clients, TopicKeeper keeper, Pulses pulses) {
        this.spec = spec;
        this.clients = clients;
        this.keeper = keeper;
        this.pulses = pulses;
        this.trouble = new Trouble(spec.group());
    }

    /** Why the last records could not be handled, if they could not. */
    public ReplicaState.@Nullable Wait trouble() {
        return trouble.current();
    }

    /** Has the group divide its partitions anew. */
    public void rebalance() {
        var running = container;
        if (running != null && running.isRunning()) {
            running.enforceRebalance();
        }
    }

    @Override
    public void start() {
        open();
        supervisor = Loop.start(spec.group() + " supervisor", pulses, this::supervise);
    }

    @Override
    public void stop() {
        Loop loop = supervisor;
        supervisor = null;
        if (loop != null) {
            loop.close();
        }
        shut();
    }

    @Override
    public boolean isRunning() {
        return supervisor != null;
    }

    private synchronized Duration supervise() {
        boolean replaced = !keeper.identity(spec.topics()).equals(identity);
        if (isRunning() && (replaced || seats.keySet().stream().anyMatch(thread -> !thread.isAlive()))) {
            log.warn("Restarting {}: {}", spec.group(), replaced ? "a topic was replaced" : "a consumer has died");
            shut();
            open();
        }
        return RETRY;
    }

    private synchronized void open() {
        List<Uuid> current = keeper.identity(spec.topics());
        Map<String, Object> config = clients.consumerConfig(spec.tuning());
        config.putAll(spec.fixed());
        ContainerProperties properties = new ContainerProperties(spec.topics().toArray(String[]::new));
        properties.setGroupId(spec.group());
        // Members sort by client id, so equal ids in all replicas deal the partitions out across the replicas.
        properties.setClientId(spec.group());
        properties.setAckMode(ContainerProperties.AckMode.MANUAL);
        properties.setAssignmentCommitOption(ContainerProperties.AssignmentCommitOption.NEVER);
        properties.setPollTimeout(spec.pollTimeout().toMillis());
        properties.setShutdownTimeout(spec.drainTime().plusSeconds(15).toMillis());
        properties.setAuthExceptionRetryInterval(RETRY);
        properties.setMicrometerEnabled(false);
        properties.setNoPollThreshold(Float.MAX_VALUE);
        Dispatch dispatch = new Dispatch();
        properties.setMessageListener(dispatch);
        properties.setConsumerRebalanceListener(dispatch);
        var opened = new ConcurrentMessageListenerContainer<>(
                new DefaultKafkaConsumerFactory<byte[], byte[]>(config), properties);
        opened.setBeanName(spec.group());
        opened.setConcurrency(spec.consumers());
        opened.setBatchInterceptor(dispatch);
        container = opened;
        opened.start();
        identity = current;
    }

    private synchronized void shut() {
        if (container != null) {
            container.stop();
            container = null;
        }
        seats.values().forEach(seat -> {
            seat.member().onLost(keeper.partitions(spec.topics()));
            seat.pulse().close();
        });
        seats.clear();
    }

    /** Hands each of the container's calls to the member of the calling thread. */
    private final class Dispatch
            implements BatchConsumerAwareMessageListener<byte[], byte[]>,
                    BatchInterceptor<byte[], byte[]>,
                    ConsumerAwareRebalanceListener {

        private GroupMember member() {
            Seat seat = seats.computeIfAbsent(
                    Thread.currentThread(),
                    thread -> new Seat(
                            spec.members().get(),
                            pulses.watch(thread.getName(), LONGEST_SILENCE.plus(spec.drainTime()))));
            seat.pulse().beat();
            return seat.member();
        }

        @Override
        public void setupThreadState(Consumer<?, ?> consumer) {
            member().beforePoll(consumer);
        }

        @Override
        public ConsumerRecords<byte[], byte[]> intercept(
                ConsumerRecords<byte[], byte[]> records, Consumer<byte[], byte[]> consumer) {
            return records;
        }

        @Override
        public void onMessage(List<ConsumerRecord<byte[], byte[]>> polled, @Nullable Consumer<?, ?> consumer) {
            List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>(polled);
            try {
                if (member().wantsLatest()) {
                    addLatest(records, requireNonNull(consumer));
                }
                member().onRecords(records, requireNonNull(consumer));
                trouble.over();
            } catch (RuntimeException e) {
                Map<TopicPartition, Long> firsts = new HashMap<>();
                records.forEach(record ->
                        firsts.putIfAbsent(new TopicPartition(record.topic(), record.partition()), record.offset()));
                firsts.keySet().retainAll(requireNonNull(consumer).assignment());
                firsts.forEach(consumer::seek);
                if (!(e instanceof WakeupException)) {
                    trouble.failed(e);
                    LockSupport.parkNanos(RETRY.toNanos());
                }
            }
        }

        /** A rebalance during this poll may take partitions away. Their records come again, here or elsewhere. */
        @SuppressWarnings("unchecked")
        private void addLatest(List<ConsumerRecord<byte[], byte[]>> records, Consumer<?, ?> consumer) {
            var latest = (ConsumerRecords<byte[], byte[]>) consumer.poll(LATEST_PATIENCE);
            Set<TopicPartition> assigned = consumer.assignment();
            records.removeIf(record -> !assigned.contains(new TopicPartition(record.topic(), record.partition())));
            latest.forEach(records::add);
        }

        @Override
        public void onPartitionsAssigned(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
            member().onAssigned(partitions, consumer);
        }

        @Override
        public void onPartitionsRevokedBeforeCommit(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
            member().onRevoked(partitions, consumer);
        }

        @Override
        public void onPartitionsLost(Consumer<?, ?> consumer, Collection<TopicPartition> partitions) {
            member().onLost(partitions);
        }
    }
}
