package dev.custsync.runtime.kafka;

import static java.util.Objects.requireNonNull;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidPartitionsException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Creates the topics that are missing, at the start and ever after, and notices when one has been replaced. */
public final class TopicKeeper implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(TopicKeeper.class);
    private static final Duration INTERVAL = Duration.ofSeconds(2);
    private static final int START_ATTEMPTS = 100;

    private final Admin admin;
    private final Topics topics;
    private final Loop loop;
    private volatile Map<String, TopicDescription> known = Map.of();

    public TopicKeeper(Admin admin, KafkaClients clients, Settings settings, Pulses pulses)
            throws InterruptedException {
        this.admin = admin;
        this.topics = new Topics(settings);
        try {
            awaitAll();
            if (settings.parallelism() != null) {
                addPartitions();
            }
        } catch (KafkaException e) {
            throw new SetupException(explain(e, clients.address()), e);
        }
        this.loop = Loop.start("topics", pulses, () -> {
            refresh();
            return INTERVAL;
        });
    }

    public static String explain(KafkaException failure, String address) {
        String cause = " (" + Trouble.describe(failure) + "). ";
        if (failure instanceof AuthenticationException) {
            return "Kafka at " + address + " refused the connection" + cause
                    + "Check the SASL and TLS settings under spring.kafka.";
        }
        if (failure instanceof AuthorizationException) {
            return "Kafka at " + address + " does not let this user see or create the topics" + cause
                    + "Give an administrator the list that `custsync init` prints.";
        }
        return "Cannot use Kafka at " + address + cause
                + "Check that it is running, and check spring.kafka.bootstrap-servers and spring.kafka.security.protocol.";
    }

    public List<TopicPartition> partitions(String topic) {
        return requireNonNull(known.get(topic)).partitions().stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    public List<TopicPartition> partitions(List<String> names) {
        return names.stream().flatMap(name -> partitions(name).stream()).toList();
    }

    /** Changes when one of these topics is deleted and made again, which voids every offset into it. */
    public List<Uuid> identity(List<String> names) {
        return names.stream()
                .map(name -> requireNonNull(known.get(name)).topicId())
                .toList();
    }

    /** A new topic takes a moment to reach every broker's metadata. */
    private void awaitAll() throws InterruptedException {
        for (int attempt = 0; !refresh(); attempt++) {
            if (attempt == START_ATTEMPTS) {
                throw new KafkaException("the topics were created but do not appear");
            }
            Thread.sleep(50);
        }
    }

    /** Returns whether every topic exists. */
    private boolean refresh() {
        List<NewTopic> wanted = topics.definitions();
        Map<String, KafkaFuture<TopicDescription>> descriptions = admin.describeTopics(
                        wanted.stream().map(NewTopic::name).toList())
                .topicNameValues();
        Map<String, TopicDescription> found = new HashMap<>(known);
        List<NewTopic> missing = new ArrayList<>();
        for (NewTopic topic : wanted) {
            try {
                found.put(topic.name(), KafkaClients.result(requireNonNull(descriptions.get(topic.name()))));
            } catch (UnknownTopicOrPartitionException e) {
                missing.add(topic);
            }
        }
        known = found;
        if (!missing.isEmpty()) {
            admin.createTopics(missing).values().forEach(this::awaitCreation);
        }
        return missing.isEmpty();
    }

    private void awaitCreation(String topic, KafkaFuture<Void> creation) {
        try {
            KafkaClients.result(creation);
            if (known.containsKey(topic)) {
                log.warn("The topic {} was gone, and has been created again", topic);
            }
        } catch (TopicExistsException e) {
            log.debug("Another replica has created {}", topic);
        }
    }

    /** Only for a {@code parallelism} that the user has set: an administrator's choice stands against the default. */
    private void addPartitions() {
        for (NewTopic topic : topics.definitions()) {
            if (partitions(topic.name()).size() >= topic.numPartitions()) {
                continue;
            }
            try {
                KafkaClients.result(
                        admin.createPartitions(Map.of(topic.name(), NewPartitions.increaseTo(topic.numPartitions())))
                                .all());
            } catch (InvalidPartitionsException e) {
                log.debug("Another replica has added partitions to {}", topic.name());
            } catch (AuthorizationException e) {
                log.warn(
                        "{} has fewer partitions than custsync.parallelism, and this user may not add any. Ask an"
                                + " administrator for {}.",
                        topic.name(),
                        topic.numPartitions());
            }
        }
    }

    @Override
    public void close() {
        loop.close();
    }
}
