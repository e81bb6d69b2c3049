package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.math.BigInteger;
import java.time.Duration;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@SystemTest
class BackfillTest {

    @Test
    void legacyRowsEndWithTheRightValuesEachAskedOnceInFullBatches(Installation it) {
        it.customers(20_000).set("custsync.parallelism", null);
        assertThat(it.count("status IS NULL")).isPositive();

        it.start();
        it.awaitDone();

        assertThat(it.api().record().calls()).isEqualTo(2_000);
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail WHERE LOCATE(BINARY ?, BINARY name) > 0", "😀"))
                .isPositive();
    }

    @Test
    void aRunEndsOverKeysAboveTheSignedRangeAndFarApart(Installation it) {
        it.customers(0).alter("ALTER TABLE cust_info MODIFY id BIGINT UNSIGNED NOT NULL");
        BigInteger highest = BigInteger.TWO.pow(64).subtract(BigInteger.ONE);
        insertKeys(it, highest.subtract(BigInteger.TEN), BigInteger.TEN.pow(17).negate(), 180);

        assertThat(it.cli("run", "--until-done").success()).contains("180 done");

        it.start();
        insertKeys(it, highest, BigInteger.ONE.negate(), 3);
        it.awaitDone();
    }

    @Test
    void aRunEndsOverNegativeKeys(Installation it) {
        it.customers(0).alter("ALTER TABLE cust_info MODIFY id BIGINT NOT NULL");
        insertKeys(it, BigInteger.valueOf(Long.MIN_VALUE), BigInteger.TWO.pow(57), 100);

        assertThat(it.cli("run", "--until-done").success()).contains("100 done");
        assertThat(it.api().record().calls()).isEqualTo(10);
    }

    @Test
    void rowsOutsideTheScopeAreNeverTouched(Installation it) {
        it.customers(400).set("custsync.source.where", "id % 2 = 0").expect().pending("id % 2 = 1");

        it.start();
        it.insert(Ids.fresh("new", 10));
        it.awaitDone("id % 2 = 0");

        assertThat(it.done()).isEqualTo(205);
        assertThat(it.api().record().idsAsked()).isEqualTo(205);
    }

    @Test
    void existingRowsOnRequestAreNotBoughtBySweepsOrRestarts(Installation it) {
        it.customers(300).set("custsync.existing-rows", "on-request").set("custsync.runs.sweep-interval", "200ms");
        it.expect().pending("id <= 300");

        Replica first = it.start();
        it.insert("while-up");
        it.awaitDone("id > 300");
        first.stop();
        it.insert("while-down");

        assertThat(it.cli("run", "--until-done").success()).contains("2 done", "300 rows are held back");
        assertThat(it.api().record().idsAsked()).isEqualTo(2);
    }

    @Test
    void aRowSetBackToPendingByHandIsSweptAndNoOtherIs(Installation it) {
        it.customers(500).set("custsync.runs.sweep-interval", "200ms").start();
        it.awaitDone();
        it.expect().repeatedCalls(1);

        it.schema().execute("UPDATE cust_info SET status = 0 WHERE id = 17");
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(501);
    }

    @Test
    void frequentSweepsAskForNothingThatIsOnItsWay(Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(200)).tail(0.05, Duration.ofSeconds(2)));
        it.customers(1_000).set("custsync.runs.sweep-interval", "100ms").start();

        try (Arrivals unused = new Arrivals(it.schema(), 7, Duration.ofMillis(50))) {
            it.awaitAnswered(150);
        }
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(it.done());
    }

    @Test
    void aRunStaysABoundedDistanceAheadOfTheWriter(Installation it) {
        it.customers(30_000).start(Service.PRODUCER);
        it.start(Service.ENRICHMENT);

        it.awaitAnswered(1_800);
        Patience.holds(
                Duration.ofSeconds(4),
                () -> assertThat(it.api().record().idsAsked()).isLessThanOrEqualTo(24_000));

        it.start(Service.WRITER);
        it.awaitDone();
    }

    private static void insertKeys(Installation it, BigInteger first, BigInteger gap, int count) {
        it.schema()
                .execute(IntStream.range(0, count)
                        .mapToObj(n -> first.add(gap.multiply(BigInteger.valueOf(n))))
                        .map(key -> "(" + key + ", 'K" + key + "')")
                        .collect(Collectors.joining(", ", "INSERT INTO cust_info (id, cust_id) VALUES ", "")));
    }
}
