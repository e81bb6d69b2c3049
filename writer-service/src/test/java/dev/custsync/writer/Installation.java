package dev.custsync.writer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Outcome;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.Launcher;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.SchemaPlan;
import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.database.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.awaitility.core.ConditionFactory;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.JdbcTemplate;

/** Writers on the shared broker, with topics of their own. */
final class Installation implements AutoCloseable {

    final String name = "w" + UUID.randomUUID().toString().substring(0, 8);
    final Topics topics = new Topics(name, 2);
    private final Map<String, Object> settings = new HashMap<>();
    private final List<ConfigurableApplicationContext> writers = new ArrayList<>();
    private final Schema schema;

    Installation(Schema schema) {
        this.schema = schema;
        settings.putAll(Map.of(
                "spring.datasource.url", schema.jdbcUrl(),
                "spring.datasource.username", schema.username(),
                "spring.datasource.password", schema.password(),
                "spring.kafka.bootstrap-servers", Sandbox.kafka().bootstrapServers(),
                "custsync.name", name,
                "custsync.parallelism", topics.partitions(),
                "custsync.api.url", "http://127.0.0.1/unused?ids={ids}"));
    }

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofSeconds(60)).pollInterval(Duration.ofMillis(50));
    }

    Installation set(String setting, Object value) {
        settings.put(setting, value);
        return this;
    }

    /** Adapts the tables, and starts one more replica. */
    Installation start() {
        JdbcTemplate jdbc = new JdbcTemplate(schema.dataSource());
        SchemaPlan.of(jdbc, SettingsReader.read(SettingsFile.of(settings))).apply(jdbc);
        var application = Launcher.application(WriterApplication.class, SettingsFile.of(settings), 0);
        application.setWebApplicationType(WebApplicationType.NONE);
        writers.add(application.run());
        return this;
    }

    <T> T bean(Class<T> type) {
        return writers.get(0).getBean(type);
    }

    void send(List<? extends Outcome> outcomes) {
        send(outcomes.stream()
                .map(outcome -> new ProducerRecord<>(
                        outcome instanceof Detail ? topics.details() : topics.misses(),
                        String.valueOf(outcome.id()).getBytes(UTF_8),
                        Messages.write(outcome)))
                .toList());
    }

    void send(Iterable<ProducerRecord<byte[], byte[]>> records) {
        try (Producer<byte[], byte[]> producer = bean(KafkaClients.class).producer(Map.of())) {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            records.forEach(record -> sent.add(producer.send(record)));
            sent.forEach(KafkaClients::result);
        }
    }

    long lag() {
        return GroupOffsets.read(
                        bean(Admin.class),
                        topics.writerGroup(),
                        bean(TopicKeeper.class).partitions(topics.outcomes()))
                .lag();
    }

    void write(List<? extends Outcome> outcomes) {
        send(outcomes);
        eventually().until(() -> lag() == 0);
    }

    /** What the writers tell the other services. */
    List<ReplicaState.Writer> reports() {
        return List.copyOf(
                bean(ControlFeed.class).replicas(ReplicaState.Writer.class).values());
    }

    void stop() {
        writers.forEach(ConfigurableApplicationContext::close);
        writers.clear();
    }

    @Override
    public void close() {
        stop();
    }
}
