package dev.custsync.writer;

import static dev.custsync.writer.Installation.eventually;
import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.miss;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Miss;
import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.sandbox.FaultyLink;
import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import java.sql.Connection;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class WriterTest {

    private final Schema schema = Sandbox.database().newSchema();

    @Test
    void outcomesAreStoredAndUnreadableMessagesAreSetAside() {
        LegacyTables.create(schema, 5_002);
        try (Installation writer = new Installation(schema).start()) {
            byte[] key = "x".getBytes(UTF_8);
            writer.send(List.of(
                    new ProducerRecord<>(writer.topics.details(), key, "not json".getBytes(UTF_8)),
                    new ProducerRecord<byte[], byte[]>(writer.topics.details(), key, null)));
            writer.send(List.of(miss(5_001, Miss.Kind.NOT_FOUND, "unknown"), miss(5_002, Miss.Kind.FAILED, "500")));
            writer.write(samples(1, 5_000));

            assertThat(statuses(schema)).isEqualTo("1".repeat(5_000) + "23");
            assertThat(rightRows(schema)).isEqualTo(5_000);
            var deadLetters = writer.bean(TopicKeeper.class).partitions(writer.topics.deadLetters());
            assertThat(GroupOffsets.read(writer.bean(Admin.class), "nobody", deadLetters)
                            .lag())
                    .isEqualTo(1);
        }
    }

    @Test
    void aRowThatTheUserHoldsIsStoredAfterTheOthers() throws Exception {
        LegacyTables.create(schema, 5);
        try (Installation writer = new Installation(schema).start();
                Connection user = schema.connect()) {
            user.setAutoCommit(false);
            user.createStatement().execute("UPDATE cust_info SET remark = 'mine' WHERE id = 3");

            writer.write(samples(1, 5));
            assertThat(statuses(schema)).isEqualTo("11011");

            user.commit();
            eventually().until(() -> rightRows(schema) == 5);
            assertThat(schema.count("SELECT COUNT(*) FROM custsync_held")).isZero();
        }
    }

    @Test
    void anOutageOfTheDatabaseIsWaitedOutAndReported() {
        LegacyTables.create(schema, 30);
        try (FaultyLink link = FaultyLink.to(Sandbox.database().port());
                Installation writer = new Installation(schema)
                        .set("spring.datasource.url", schema.via(link.port()).jdbcUrl())
                        .set("spring.datasource.hikari.connection-timeout", 500)
                        .set("spring.datasource.hikari.validation-timeout", 250)
                        .start()) {
            link.silenceNew();
            link.cut();
            writer.send(samples(1, 30));

            eventually().until(() -> writer.reports().stream().anyMatch(it -> it.waiting() != null && !it.unfit()));
            assertThat(writer.lag()).isEqualTo(30);

            link.heal();
            link.cut();
            eventually().until(() -> writer.lag() == 0);
            assertThat(rightRows(schema)).isEqualTo(30);
            eventually().until(() -> writer.reports().stream().allMatch(it -> it.waiting() == null));
        }
    }

    @Test
    void aColumnThatIsTooNarrowIsReportedAndItsAnswersAreKeptForARetry() {
        LegacyTables.create(schema, 40);
        schema.execute("ALTER TABLE cust_detail MODIFY tel VARCHAR(5)");
        try (Installation writer = new Installation(schema).start()) {
            writer.write(samples(1, 40));
            assertThat(statuses(schema)).isEqualTo("3".repeat(40));
            eventually()
                    .until(() -> writer.reports().stream()
                            .anyMatch(it -> it.unfit() && it.waiting().reason().contains("column tel")));

            schema.execute("UPDATE custsync_held SET due = TRUE");
            eventually().until(() -> schema.count("SELECT COUNT(*) FROM custsync_held WHERE NOT due") == 40);

            schema.execute("ALTER TABLE cust_detail MODIFY tel VARCHAR(20)");
            eventually().until(() -> writer.reports().stream().noneMatch(it -> it.unfit()));
            schema.execute("UPDATE custsync_held SET due = TRUE");
            eventually().until(() -> rightRows(schema) == 40);
            assertThat(schema.count("SELECT COUNT(*) FROM custsync_held")).isZero();
            assertThat(schema.count("SELECT COUNT(*) FROM custsync_misses")).isZero();
        }
    }

    @Test
    void wrongPointersMarkNoRowAndTheAnswersAreStoredOnceTheyAreCorrected() {
        LegacyTables.create(schema, 31);
        try (Installation writer = new Installation(schema)
                .set("custsync.target.columns.city", "/city")
                .start()) {
            writer.send(LongStream.rangeClosed(1, 30)
                    .mapToObj(key -> detail(key, "{\"address\": {\"city\": \"Oslo\"}}"))
                    .toList());
            writer.write(List.of(detail(31, "{}")));
            assertThat(statuses(schema)).isEqualTo("0".repeat(31));
            assertThat(schema.count("SELECT COUNT(*) FROM custsync_held WHERE due"))
                    .isEqualTo(31);
            eventually()
                    .until(() -> writer.reports().stream()
                            .anyMatch(it -> it.unfit() && it.waiting().reason().contains("custsync.target.columns")));

            writer.stop();
            writer.set("custsync.target.columns.city", "/address/city").start();

            eventually().until(() -> statuses(schema).equals("1".repeat(30) + "3"));
            assertThat(schema.count("SELECT COUNT(*) FROM cust_detail WHERE city = 'Oslo'"))
                    .isEqualTo(30);
        }
    }
}
