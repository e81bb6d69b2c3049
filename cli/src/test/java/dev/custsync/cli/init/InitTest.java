package dev.custsync.cli.init;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.cli.Workplace;
import dev.custsync.cli.Workplace.Result;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.TableCheck;
import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

class InitTest {

    private static final String READY = "nothing to change";

    private final Schema schema = Sandbox.database().newSchema();
    private Workplace place;

    @BeforeEach
    void open(@TempDir Path folder) {
        place = new Workplace(schema, folder, "");
    }

    @Test
    void withoutApplyItChangesNothingAndItsOutputIsAScriptThatMakesTheTablesReady() throws SQLException {
        LegacyTables.create(schema, 5);
        List<String> before = place.snapshot();

        Result plan = place.run("init");

        assertThat(plan.exit()).as(plan.err()).isZero();
        assertThat(place.snapshot()).isEqualTo(before);
        assertThat(plan.out()).contains("--topic custsync.details", "--group custsync.writer", "GRANT SELECT, UPDATE");
        assertThatThrownBy(this::requireReady)
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("requested_at", "unique key on cust_id", "custsync_state", "init --apply");

        Schema batch = new Schema(schema.jdbcUrl() + "?allowMultiQueries=true", schema.username(), schema.password());
        try (Connection connection = batch.connect();
                Statement script = connection.createStatement()) {
            script.execute(plan.out() + "DO 0");
        }
        requireReady();
    }

    @Test
    void applyAdaptsLegacyTablesKeepsTheirRowsAndHasNothingToDoASecondTime() {
        LegacyTables.create(schema, 5);
        schema.execute("INSERT INTO cust_detail (cust_id, city) VALUES ('a', '北京')");

        assertThat(place.run("init", "--apply").exit()).isZero();
        List<String> adapted = place.snapshot();

        requireReady();
        assertThat(schema.count("SELECT COUNT(*) FROM cust_info")).isEqualTo(5);
        assertThat(schema.column("SELECT city FROM cust_detail")).containsExactly("北京");
        assertThat(place.run("init", "--apply").out()).contains(READY);
        assertThat(place.snapshot()).isEqualTo(adapted);

        assertThat(place.with("custsync.target.columns: {city: /city, email: /email}")
                        .run("init", "--apply", "--json")
                        .out())
                .contains("ADD COLUMN `email`", "\"applied\":true");
        assertThat(schema.count("SELECT COUNT(*) FROM cust_detail WHERE email IS NULL"))
                .isEqualTo(1);
    }

    @Test
    void newTablesTakeAnyNamesAndKeepIdsApartThatDifferByCase() {
        Workplace named = place.with("""
                custsync:
                  source: {table: order, key: key, id: 编号, status: select, remark: 备注, extra: [from], where: '`key` > 0'}
                  target: {table: group, id: 编号, columns: {id: /id, 'a`b': /a, whole: '', update_time: /at}}
                """);

        assertThat(named.run("init", "--apply").err()).isEmpty();

        assertThat(schema.execute("INSERT INTO `group` (编号) VALUES ('aB1'), ('Ab1')"))
                .isEqualTo(2);
        assertThat(named.run("init").out()).contains(READY);
    }

    @Test
    void duplicatesAreCountedAndLeftAloneAndTheShownSqlResolvesThem() {
        LegacyTables.create(schema);
        schema.execute("INSERT INTO cust_detail (cust_id, age) VALUES ('a', 1), ('b', 2), ('a', 3), ('c', 4),"
                + " ('A', 5), ('b', 6)");
        List<String> before = place.snapshot();

        Result refused = place.run("init", "--apply");

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains("2 ids have duplicates, with 3 rows too many");
        assertThat(place.snapshot()).isEqualTo(before);

        refused.err().lines().filter(line -> line.startsWith("  ")).forEach(schema::execute);
        assertThat(schema.column("SELECT age FROM cust_detail ORDER BY age")).containsExactly("4", "5", "6");
        assertThat(place.run("init", "--apply").exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "VARCHAR(20), PRIMARY KEY",
        "VARCHAR(20) COLLATE utf8mb4_bin, PRIMARY KEY",
        "VARCHAR(20) COLLATE utf8mb4_general_ci, PRIMARY KEY",
        "VARBINARY(20), PRIMARY KEY",
        "VARCHAR(20), UNIQUE"
    })
    void countingInPagesAndPartsAgreesWithTheServer(String type, String key) throws SQLException {
        schema.execute("CREATE TABLE t (k INT AUTO_INCREMENT " + key + ", c " + type + ")");
        schema.execute(
                "INSERT INTO t (c) VALUES ('a'), ('A'), ('á'), ('a '), (NULL), (NULL), (''), (''), ('7'), ('07'),"
                        + " ('😀'), ('😁'), ('张'), ('章'), ('张'), ('张'), ('ss'), ('ß'), ('z')");

        try (Connection connection = schema.connect()) {
            JdbcTemplate jdbc = new JdbcTemplate(new SingleConnectionDataSource(connection, true));
            Table table = Table.inspect(jdbc, "t").orElseThrow();

            assertThat(new Duplicates(jdbc, table, "c", 4, 5).count())
                    .isEqualTo(new Duplicates.Count(
                            schema.count("SELECT COUNT(*) FROM (SELECT 1 FROM t GROUP BY c HAVING COUNT(c) > 1) AS d"),
                            schema.count("SELECT COUNT(c) - COUNT(DISTINCT c) FROM t")));
        }
    }

    @Test
    void itGivesWayToAnOpenTransactionAndFinishesLater() throws SQLException {
        LegacyTables.create(schema);
        try (Connection user = schema.connect();
                Statement statement = user.createStatement()) {
            user.setAutoCommit(false);
            statement.execute("SELECT * FROM cust_detail");

            Result blocked = place.run("init", "--apply");

            assertThat(blocked.exit()).isEqualTo(2);
            assertThat(blocked.err()).contains("A transaction or a long query is using the table");
        }
        assertThat(place.run("init", "--apply").exit()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER TABLE cust_info MODIFY id VARCHAR(9)                      | {}                                  | not one integer column
            ALTER TABLE cust_info DROP PRIMARY KEY, ADD PRIMARY KEY (id, input_time) | {}                         | not one integer column
            DO 0                                                            | {source.key: cust_id}               | Set it to id
            DO 0                                                            | {source.id: customer}               | custsync.source.id to one of id, cust_id
            DO 0                                                            | {source.extra: [email]}             | no column email
            DO 0                                                            | {source.where: regoin = 1}          | rejects custsync.source.where
            DO 0                                                            | {source.statuses.failed: 200}       | cannot take the statuses
            DO 0                                                            | {source.remark: input_time}         | cannot take a remark
            DO 0                                                            | {target.id: customer}               | custsync.target.id
            DO 0                                                            | {target.columns.id: /id}            | filled by the database
            ALTER TABLE cust_info MODIFY status VARCHAR(9)                  | {}                                  | cannot take the statuses
            ALTER TABLE cust_detail ENGINE = MyISAM                         | {}                                  | ENGINE = InnoDB
            ALTER TABLE cust_detail ADD region INT NOT NULL                 | {}                                  | region is NOT NULL
            ALTER TABLE cust_detail ADD requested_at DATETIME               | {}                                  | DATETIME(6)
            ALTER TABLE cust_detail MODIFY cust_id TEXT                     | {}                                  | no key covers
            ALTER TABLE cust_detail DROP id, ADD UNIQUE (tel)               | {}                                  | would overwrite the other
            """)
    void whatOnlyTheUserCanFixIsRefusedWithTheFix(String change, String settings, String message) {
        LegacyTables.create(schema);
        schema.execute(change);
        List<String> before = place.snapshot();

        Result refused = place.with("custsync: " + settings).run("init", "--apply");

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(message).doesNotContain("\tat ");
        assertThat(place.snapshot()).isEqualTo(before);
    }

    private void requireReady() {
        try (Connection connection = schema.connect()) {
            TableCheck.requireReady(
                    new JdbcTemplate(new SingleConnectionDataSource(connection, true)),
                    SettingsReader.read(SettingsFile.of(Map.of())));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
