package dev.custsync.system.harness;

import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.KafkaClients;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.MemberDescription;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** An installation's topics, as an administrator's tools see them. */
public final class KafkaView implements AutoCloseable {

    private final Map<String, Object> config;
    private final Admin admin;

    public KafkaView(Map<String, Object> config) {
        this.config = config;
        this.admin = Admin.create(config);
    }

    public Admin admin() {
        return admin;
    }

    public List<TopicPartition> partitions(String topic) {
        return KafkaClients.result(admin.describeTopics(List.of(topic)).allTopicNames())
                .get(topic)
                .partitions()
                .stream()
                .map(partition -> new TopicPartition(topic, partition.partition()))
                .toList();
    }

    public void send(List<ProducerRecord<byte[], byte[]>> records) {
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            records.stream().map(producer::send).toList().forEach(KafkaClients::result);
        }
    }

    /** Appends copies of messages to the partitions that they were read from. */
    public void sendAgain(List<ConsumerRecord<byte[], byte[]>> records) {
        send(records.stream()
                .map(record -> new ProducerRecord<>(record.topic(), record.partition(), record.key(), record.value()))
                .toList());
    }

    /** The ids of a group's consumers, once it has settled. */
    public Set<String> members(String group) {
        var description = KafkaClients.result(
                        admin.describeConsumerGroups(List.of(group)).all())
                .get(group);
        return description.members().stream()
                .filter(member -> description.groupState() == GroupState.STABLE)
                .map(MemberDescription::consumerId)
                .collect(Collectors.toSet());
    }

    /** All that the topic holds now. */
    public List<ConsumerRecord<byte[], byte[]>> read(String topic) {
        List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            List<TopicPartition> partitions = partitions(topic);
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(100)).forEach(records::add);
            }
        }
        return records;
    }

    /** The messages that a group has yet to finish. */
    public long lag(String group, List<String> topics) {
        return GroupOffsets.read(
                        admin,
                        group,
                        topics.stream()
                                .flatMap(topic -> partitions(topic).stream())
                                .toList())
                .lag();
    }

    public void delete(String topic) {
        KafkaClients.result(admin.deleteTopics(List.of(topic)).all());
    }

    @Override
    public void close() {
        admin.close(Duration.ZERO);
    }
}
