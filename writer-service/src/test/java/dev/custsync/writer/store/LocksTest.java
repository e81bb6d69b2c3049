package dev.custsync.writer.store;

import static dev.custsync.writer.Outcomes.AT;
import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.miss;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.sample;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.sandbox.customers.LegacyTables;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class LocksTest extends OnLegacyTables {

    @Test
    void lockedSourceAndDetailRowsWaitWhileTheOthersAreStored() throws SQLException {
        StoreRig writer = writer(6);
        schema.execute("INSERT INTO cust_detail (id, cust_id) VALUES (1, 'C0000004')");
        try (Connection user = transaction(
                "SELECT * FROM cust_info WHERE id = 2 FOR UPDATE",
                "UPDATE cust_detail SET age = 1 WHERE id = 1",
                "DELETE FROM cust_info WHERE id = 5",
                "INSERT INTO cust_info (id, cust_id) VALUES (7, 'C0000007')")) {
            writer.store.store(samples(1, 7));
            writer.store(miss(2, Miss.Kind.FAILED, "lighter than the held answer"));
            writer.storeDue();
            assertThat(statuses(schema)).isEqualTo("101001");
            assertThat(held()).isEqualTo(4);
            user.commit();
        }

        writer.storeDue();

        assertThat(statuses(schema)).isEqualTo("111111");
        assertThat(rightRows(schema)).isEqualTo(6);
        assertThat(schema.count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(6);
        assertThat(held()).isZero();
    }

    @Test
    void anOlderAnswerDoesNotDisplaceAHeldOne() throws SQLException {
        StoreRig writer = writer(1);
        try (Connection user = transaction("SELECT * FROM cust_info FOR UPDATE")) {
            writer.store(sample(1));
            user.commit();
        }
        writer.store(detail(1, "C0000001", AT - 1, "{\"age\": 1}"));

        writer.storeDue();

        assertThat(rightRows(schema)).isEqualTo(1);
    }

    @Test
    void aLockedGapHoldsUpOnlyTheRowThatBelongsInIt() throws SQLException {
        StoreRig writer = writer(4);
        writer.store(sample(1), sample(3));
        try (Connection user = transaction("SELECT * FROM cust_detail WHERE cust_id = 'C0000002' FOR UPDATE")) {
            writer.store(sample(2), sample(4));
            writer.storeDue();
            assertThat(statuses(schema)).isEqualTo("1011");
            user.commit();
        }
        writer.storeDue();
        assertThat(rightRows(schema)).isEqualTo(4);
    }

    @Test
    void aDeadlockWithTheUserIsRetried() throws Exception {
        StoreRig writer = writer(1);
        schema.execute("CREATE TABLE ballast (n INT)");
        // InnoDB rolls back the transaction that has written less.
        try (Connection user = transaction(
                "INSERT INTO ballast VALUES (0)" + ", (0)".repeat(500),
                "SELECT * FROM cust_detail WHERE cust_id = 'C0000001' FOR UPDATE")) {
            var storing = CompletableFuture.runAsync(() -> writer.store(sample(1)));
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> storing.isDone()
                            || schema.count("SELECT COUNT(*) FROM information_schema.PROCESSLIST"
                                            + " WHERE DB = DATABASE() AND INFO LIKE 'INSERT INTO `cust_detail`%'")
                                    > 0);
            user.createStatement().execute("UPDATE cust_info SET remark = 'mine' WHERE id = 1");
            user.commit();
            storing.get();
        }
        writer.storeDue();

        assertThat(rightRows(schema)).isEqualTo(1);
        assertThat(reasons()).isEmpty();
    }

    @Test
    void twoWritersWithTheSameCustomersLoseNothing() {
        LegacyTables.addCustomers(schema, 400);
        // The same ids again, in the opposite order of keys.
        schema.execute("INSERT INTO cust_info (id, cust_id) SELECT 801 - id, cust_id FROM cust_info");
        StoreRig one = writer(0);
        StoreRig other = writer(0);
        List<Detail> twins = samples(1, 400).stream()
                .map(it -> new Detail(BigInteger.valueOf(801).subtract(it.key()), it.id(), AT, it.item()))
                .toList();

        var storing = CompletableFuture.runAsync(() -> one.store.store(samples(1, 400)));
        other.store.store(twins);
        storing.join();
        one.storeDue();
        one.storeDue();

        assertThat(rightRows(schema)).isEqualTo(800);
        assertThat(schema.count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(400);
    }

    private Connection transaction(String... statements) throws SQLException {
        Connection connection = schema.connect();
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        for (String statement : statements) {
            connection.createStatement().execute(statement);
        }
        return connection;
    }
}
