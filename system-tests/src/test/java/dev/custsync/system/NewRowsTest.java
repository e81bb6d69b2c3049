package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SystemTest
class NewRowsTest {

    /** No sweep comes to the rescue. */
    @BeforeEach
    void rareSweeps(Installation it) {
        it.set("custsync.runs.sweep-interval", "1h");
    }

    @ParameterizedTest
    @ValueSource(strings = {"binlog", "poll"})
    void rowsInsertedWhileItRunsAndWhileItIsDownAreAskedForOnce(String mode, Installation it) {
        Replica first = it.customers(50).set("custsync.capture.mode", mode).start();
        it.awaitDone();

        it.insert("alone");
        it.awaitDone();
        it.insert(Ids.fresh("burst", 2_345));
        it.awaitDone();
        it.insert(Ids.fresh("at-the-stop", 25));
        first.stop();
        it.insert(Ids.fresh("while-down", 123));
        it.start();
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(it.count("TRUE"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"binlog", "poll"})
    void aRowThatCommitsAfterAHigherOneIsEnriched(String mode, Installation it) throws SQLException {
        it.customers(99).set("custsync.capture.mode", mode).start();
        it.awaitDone();

        commitLate(it, 1);

        assertThat(it.done()).isEqualTo(101);
    }

    @Test
    void aRowThatCommitsAfterThousandsOfHigherOnesIsSwept(Installation it) throws SQLException {
        it.customers(99)
                .set("custsync.capture.mode", "poll")
                .set("custsync.runs.sweep-interval", "1s")
                .start();

        commitLate(it, 3_000);

        assertThat(it.done()).isEqualTo(3_100);
    }

    @Test
    void aNewCustomerDoesNotWaitForTheBackfill(Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(200)));
        it.customers(8_000).set("custsync.api.max-concurrency", 4).start();
        it.expect().overtakers(2_000);
        it.awaitAnswered(10);

        it.insert("newcomer");
        it.awaitDone("cust_id = 'newcomer'");

        assertThat(it.count(Installation.PENDING)).isGreaterThan(4_000);
        it.api().set(Behaviour.instant());
        it.awaitDone();
    }

    private static void commitLate(Installation it, int overtakers) throws SQLException {
        try (Connection slow = it.schema().connect();
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("INSERT INTO cust_info (cust_id) VALUES ('late')");
            it.insert(Ids.fresh("early", overtakers));
            it.awaitDone();
            slow.commit();
        }
        it.awaitDone();
    }
}
