package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Messages;
import dev.custsync.model.Request;
import dev.custsync.model.Row;
import dev.custsync.sandbox.FaultyLink;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.Binlogs;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@SystemTest
class BinlogTest {

    private int probes;

    @BeforeEach
    void onlyCaptureFindsRows(Installation it) {
        it.set("custsync.runs.sweep-interval", "1h").expect().pending("id < 0");
    }

    @Test
    void rowsInsertedBeforeTheBinlogWasPurgedAreEnriched(Installation it) {
        LocalDatabase database = it.ownDatabase(DatabaseOptions.defaults());
        Replica first = it.customers(20).start();
        awaitBinlogCapture(it);
        first.stop();

        it.insert(Ids.fresh("while-down", 30));
        Patience.await().until(() -> Binlogs.purge(database));
        it.start();

        it.awaitDone("id > 0");
        awaitBinlogCapture(it);
    }

    @Test
    @Tag("slow")
    void aSilentBinlogConnectionIsReplaced(Installation it) {
        FaultyLink link = it.closing(FaultyLink.to(it.database().port()));
        it.set("spring.datasource.url", it.schema().via(link.port()).jdbcUrl());
        it.customers(20).start();
        awaitBinlogCapture(it);

        List<String> readers = binlogReaders(it);
        assertThat(readers).hasSize(1);
        link.silenceFrom(Integer.parseInt(readers.get(0).replaceFirst(".*:", "")));

        try (Arrivals unused = new Arrivals(it.schema(), 1, Duration.ofSeconds(1))) {
            Patience.await().atMost(Duration.ofMinutes(1)).until(() -> !readers.containsAll(binlogReaders(it)));
        }
        awaitBinlogCapture(it);
        it.awaitDone("id > 0");
    }

    /** A change that is not logged leaves Debezium where one that it cannot parse does: with a stale definition. */
    @Test
    void captureOutlivesAChangeThatDebeziumCannotFollowAndASwappedTable(Installation it) throws SQLException {
        it.customers(20).start();
        awaitBinlogCapture(it);

        try (Connection connection = it.schema().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET sql_log_bin = 0");
            statement.execute("ALTER TABLE cust_info ADD COLUMN note VARCHAR(9) FIRST");
        }
        it.insert("after-the-change");
        awaitBinlogCapture(it);

        it.awaitDone("id > 0");
        it.schema().execute("DELETE FROM cust_info WHERE id < 0");
        it.alter(
                "CREATE TABLE ghost LIKE cust_info",
                "ALTER TABLE ghost ADD COLUMN more INT FIRST",
                "INSERT INTO ghost SELECT NULL, cust_info.* FROM cust_info",
                "RENAME TABLE cust_info TO retired, ghost TO cust_info",
                "DROP TABLE retired");
        it.insert("after-the-swap");
        awaitBinlogCapture(it);
        it.awaitDone("id > 0");
    }

    @Test
    void timesAreRightOnAServerWhoseZoneIsCalledCest(Installation it) {
        Schema server = it.ownDatabase(DatabaseOptions.defaults()).admin();
        server.execute("INSERT INTO mysql.time_zone VALUES (9000, 'N')");
        server.execute("INSERT INTO mysql.time_zone_name VALUES ('CEST', 9000)");
        server.execute("INSERT INTO mysql.time_zone_transition_type VALUES (9000, 0, 7200, 0, 'CEST')");
        server.execute("SET GLOBAL time_zone = 'CEST'");

        it.customers(20).start();
        awaitBinlogCapture(it);
        it.awaitDone("id > 0");

        assertThat(it.schema()
                        .column("SELECT DISTINCT CONCAT_WS(' ', TIMESTAMPDIFF(HOUR, UTC_TIMESTAMP(), NOW()),"
                                + " TIMESTAMPDIFF(HOUR, requested_at, UTC_TIMESTAMP()),"
                                + " TIMESTAMPDIFF(HOUR, input_time, NOW()), TIMESTAMPDIFF(HOUR, update_time, NOW()))"
                                + " FROM cust_detail"))
                .containsExactly("2 0 0 0");
    }

    @Test
    void captureStartsBesideALongQueryAndBlocksNobody(Installation it) throws Exception {
        it.customers(20);
        try (Connection connection = it.schema().connect();
                Statement statement = connection.createStatement()) {
            FutureTask<Boolean> query = new FutureTask<>(() -> statement.execute("SELECT SLEEP(600) FROM cust_info"));
            new Thread(query).start();
            Patience.await().until(() -> sessions(it, "state = 'User sleep'").size() == 1);

            try {
                it.start();
                awaitBinlogCapture(it);
                it.awaitDone("id > 0");

                assertThat(query.isDone()).isFalse();
            } finally {
                statement.cancel();
            }
        }
    }

    @Test
    void updatesInTheBinlogPublishNothing(Installation it) {
        it.customers(200).start();
        it.awaitDone();
        awaitBinlogCapture(it);

        it.insert(Ids.fresh("new", 30));
        it.awaitDone("id > 0");
        it.schema().execute("UPDATE cust_info SET remark = 'seen'");
        awaitBinlogCapture(it);

        assertThat(it.topics().requests().stream().flatMap(topic -> requestedIds(it, topic)))
                .doesNotHaveDuplicates()
                .hasSizeGreaterThan(230);
    }

    @ParameterizedTest
    @CsvSource({
        "--skip-log-bin, writes no binlog, log_bin",
        "--binlog-format=STATEMENT, format is STATEMENT, binlog_format=ROW"
    })
    void withoutRowsInTheBinlogAutoPollsAndBinlogRefuses(String argument, String cause, String fix, Installation it) {
        DatabaseOptions options = DatabaseOptions.defaults();
        it.ownDatabase(argument.contains("skip") ? options.withoutBinlog() : options.withArguments(argument));

        assertPollsOrRefuses(it, cause, fix);
    }

    @Test
    void withoutTheGrantAutoPollsAndBinlogRefuses(Installation it) {
        it.schema().execute("REVOKE REPLICATION SLAVE ON *.* FROM " + it.name());

        assertPollsOrRefuses(it, "may not read the binlog", "GRANT REPLICATION SLAVE");
    }

    private static void assertPollsOrRefuses(Installation it, String cause, String fix) {
        Output refusal =
                it.customers(3_000).set("custsync.capture.mode", "binlog").cli("run", "--until-done");
        assertThat(refusal.exitCode()).isEqualTo(2);
        assertThat(refusal.err()).contains(cause, fix).hasLineCount(1);

        it.set("custsync.capture.mode", "auto").start();
        it.awaitLog(cause);
        it.insert("new");
        it.awaitDone();
    }

    /** No scan looks below the lowest key, so a live request for such a row can only come from the binlog. */
    private void awaitBinlogCapture(Installation it) {
        String prefix = "probe" + probes + "-";
        Patience.await().pollInterval(Duration.ofMillis(500)).until(() -> {
            probes++;
            it.schema().execute("INSERT INTO cust_info (id, cust_id) VALUES (?, ?)", -probes, prefix + probes);
            return requestedIds(it, it.topics().live()).anyMatch(id -> id.startsWith(prefix));
        });
    }

    private static Stream<String> requestedIds(Installation it, String topic) {
        return it.kafka().read(topic).stream()
                .flatMap(record -> Messages.JSON.readValue(record.value(), Request.class).rows().stream())
                .map(Row::id);
    }

    private static List<String> binlogReaders(Installation it) {
        return it.schema()
                .column(
                        "SELECT host FROM information_schema.processlist WHERE user = ? AND command LIKE 'Binlog%'",
                        it.name());
    }

    private static List<String> sessions(Installation it, String where) {
        return it.schema().column("SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND " + where);
    }
}
