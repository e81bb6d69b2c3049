package dev.custsync.benchmarks.peer;

import dev.custsync.broker.LocalBroker;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.kafka.core.DefaultKafkaConsumerFactory;
import org.springframework.kafka.listener.BatchMessageListener;
import org.springframework.kafka.listener.ConcurrentMessageListenerContainer;
import org.springframework.kafka.listener.ContainerProperties;
import org.springframework.kafka.support.TopicPartitionOffset;
import tools.jackson.databind.json.JsonMapper;

/**
 * What the two Kafka peers share: a broker in their process, as {@code custsync run} has, a keyset scan that publishes
 * calls, and batch listeners that store the answers. An answer is one message per call, which is cheaper than
 * custsync's message per customer, but cannot be compacted.
 */
final class KafkaPipeline {

    static final String CALLS = "calls";
    static final String ANSWERS = "answers";

    private static final JsonMapper JSON = new JsonMapper();
    private static final int PAGE = 5_000;

    private final Tuning tuning;
    private final Tables tables;
    private final Map<String, Object> client;

    KafkaPipeline(Path folder, Tuning tuning, Tables tables) {
        this.tuning = tuning;
        this.tables = tables;
        this.client = Map.of(
                "bootstrap.servers", LocalBroker.start(folder.resolve("kafka")).bootstrapServers());
    }

    void start(int callPartitions) throws ExecutionException, InterruptedException {
        try (Admin admin = Admin.create(client)) {
            admin.createTopics(List.of(
                            new NewTopic(CALLS, callPartitions, (short) 1),
                            new NewTopic(ANSWERS, tuning.get("writers"), (short) 1)))
                    .all()
                    .get();
        }
        listen(
                ANSWERS,
                tuning.get("writers"),
                tuning.get("chunk"),
                records -> tables.store(records.stream()
                        .map(record -> JSON.readValue(record.value(), Call.Answer.class))
                        .toList()));
    }

    /** One consumer for each partition. They are assigned directly, so no rebalance falls into the measured time. */
    void listen(String topic, int partitions, int perPoll, BatchMessageListener<byte[], byte[]> listener) {
        ContainerProperties properties = new ContainerProperties(IntStream.range(0, partitions)
                .mapToObj(partition -> new TopicPartitionOffset(topic, partition, 0L))
                .toArray(TopicPartitionOffset[]::new));
        properties.setMessageListener(listener);
        ConcurrentMessageListenerContainer<byte[], byte[]> container = new ConcurrentMessageListenerContainer<>(
                new DefaultKafkaConsumerFactory<>(consumer(topic, perPoll)), properties);
        container.setConcurrency(partitions);
        container.start();
    }

    Map<String, Object> consumer(String group, int perPoll) {
        Map<String, Object> settings = new HashMap<>(client);
        settings.putAll(Map.of(
                "group.id",
                group,
                "enable.auto.commit",
                false,
                "auto.offset.reset",
                "earliest",
                "max.poll.records",
                perPoll));
        settings.putAll(Map.of(
                "key.deserializer", ByteArrayDeserializer.class, "value.deserializer", ByteArrayDeserializer.class));
        return settings;
    }

    Producer<byte[], byte[]> producer() {
        return new KafkaProducer<>(client, new ByteArraySerializer(), new ByteArraySerializer());
    }

    /** Deals the calls out evenly, so that all partitions end together. */
    void publishCalls(int partitions) {
        try (Producer<byte[], byte[]> producer = producer()) {
            int sent = 0;
            for (List<Call.Row> page = pageAfter(0);
                    !page.isEmpty();
                    page = pageAfter(page.get(page.size() - 1).key())) {
                for (Call call : Call.covering(page)) {
                    byte[] key = call.ids().get(0).getBytes(StandardCharsets.UTF_8);
                    // A lost call shows as rows that never finish.
                    var unused = producer.send(
                            new ProducerRecord<>(CALLS, sent++ % partitions, key, JSON.writeValueAsBytes(call)));
                }
            }
        }
    }

    static ProducerRecord<byte[], byte[]> answer(byte[] call, BlockingApi api) {
        return new ProducerRecord<>(ANSWERS, JSON.writeValueAsBytes(api.ask(JSON.readValue(call, Call.class))));
    }

    private List<Call.Row> pageAfter(long key) {
        return tables.jdbc.query(
                "SELECT id, cust_id FROM cust_info WHERE id > ? AND " + Tables.PENDING + " ORDER BY id LIMIT " + PAGE,
                Tables.ROW,
                key);
    }
}
