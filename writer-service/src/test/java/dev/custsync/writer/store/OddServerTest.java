package dev.custsync.writer.store;

import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.sample;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.custsync.model.Outcome;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a server that is lax, takes only small packets, and is in a time zone of its own. */
class OddServerTest {

    private static LocalDatabase server;

    private final Schema schema = LegacyTables.create(server.newSchema(), 5_000);

    @BeforeAll
    static void start() {
        server = LocalDatabase.start(DatabaseOptions.defaults()
                .withArguments("--sql-mode=", "--default-time-zone=+08:00", "--max-allowed-packet=65536"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void valuesThatTheServerWouldCutOrRoundFailWithTheColumnsName() {
        schema.execute("ALTER TABLE cust_detail MODIFY name VARCHAR(32) CHARACTER SET utf8mb3,"
                + " MODIFY city VARCHAR(32) CHARACTER SET greek");
        try (StoreRig writer = new StoreRig(schema, Map.of())) {
            writer.store(
                    detail(1, "{\"name\": \"😀\"}"),
                    detail(2, "{\"tel\": \"" + "1".repeat(21) + "\"}"),
                    detail(3, "{\"age\": \"abc\"}"),
                    detail(4, "{\"age\": 30.7}"),
                    detail(5, "{\"city\": \"北京\"}"),
                    detail(6, "{\"age\": \"30\"}"));
        }
        assertThat(statuses(schema)).startsWith("3333310");
        assertThat(schema.column("SELECT SUBSTRING_INDEX(reason, ':', 1) FROM custsync_misses ORDER BY row_key"))
                .containsExactly("column name", "column tel", "column age", "column age", "column city");
        assertThat(schema.column("SELECT age FROM cust_detail")).containsExactly("30");
        assertThat(schema.count("SELECT COUNT(*) FROM custsync_held WHERE NOT due"))
                .isEqualTo(5);
    }

    @Test
    void aPollLargerThanAPacketIsStoredInPieces() {
        schema.execute("ALTER TABLE cust_detail MODIFY name MEDIUMTEXT");
        List<Outcome> poll = new ArrayList<>(samples(1, 4_000));
        LongStream.rangeClosed(4_001, 4_999).forEach(key -> poll.add(detail(key, "{\"age\": \"none\"}")));
        poll.add(detail(5_000, "{\"name\": \"" + "n".repeat(70_000) + "\"}"));
        try (StoreRig writer = new StoreRig(schema, Map.of())) {
            writer.store.store(poll);
        }
        assertThat(statuses(schema)).isEqualTo("1".repeat(4_000) + "3".repeat(1_000));
        assertThat(rightRows(schema)).isEqualTo(4_000);
        assertThat(schema.column("SELECT reason FROM custsync_misses WHERE row_key = 5000"))
                .containsExactly("the answer is larger than the server's max_allowed_packet");
    }

    @Test
    void aTimestampKeepsItsInstantAndTheOtherTimesAreTheServers() {
        schema.execute("ALTER TABLE cust_detail ADD seen TIMESTAMP(3) NULL");
        try (StoreRig writer = new StoreRig(schema, Map.of("target.columns.seen", "/seen"))) {
            writer.store(detail(1, "{\"seen\": \"2024-05-06T02:08:09.123-05:00\"}"));
        }
        assertThat(schema.column("SELECT CONCAT_WS(' ', UNIX_TIMESTAMP(seen), requested_at,"
                        + " TIMESTAMPDIFF(HOUR, input_time, NOW())) FROM cust_detail"))
                .containsExactly("1714979289.123 2024-05-06 07:08:09.123456 0");
    }

    @Test
    void aReadOnlyServerBlamesNoOneAndIsLeftForNewConnections() {
        new StoreRig(schema, Map.of()).close();
        schema.execute("CREATE USER plain IDENTIFIED BY 'secret'");
        schema.execute("GRANT SELECT, INSERT, UPDATE, DELETE ON " + schema.name() + ".* TO plain");
        String connections = "SELECT ID FROM information_schema.PROCESSLIST WHERE USER = 'plain'";
        try (StoreRig writer = new StoreRig(schema.as("plain", "secret"), Map.of())) {
            writer.store(sample(1));
            schema.execute("SET GLOBAL read_only = ON");
            List<String> old = schema.column(connections);

            assertThatThrownBy(() -> writer.store(sample(2))).hasMessageContaining("read-only");
            await().untilAsserted(() -> assertThat(schema.column(connections)).doesNotContainAnyElementsOf(old));
            assertThat(statuses(schema)).startsWith("10");

            schema.execute("SET GLOBAL read_only = OFF");
            writer.store(sample(2));
        }
        assertThat(rightRows(schema)).isEqualTo(2);
    }
}
