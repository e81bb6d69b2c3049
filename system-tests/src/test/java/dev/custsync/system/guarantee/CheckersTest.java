package dev.custsync.system.guarantee;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Miss;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each test breaks what one guarantee rests on, and fails unless exactly the expected checkers notice. */
@SystemTest
class CheckersTest {

    @BeforeEach
    void polling(Installation it) {
        it.set("custsync.capture.mode", "poll");
    }

    @Test
    void aFloorThatNobodyAskedForLeavesRowsPending(Installation it) {
        it.customers(20).set("custsync.existing-rows", "on-request").expect().broken(Guarantee.COMPLETE);

        finish(it);
    }

    @Test
    void detailsWrittenElsewhereLeaveDoneRowsWithoutAny(Installation it) {
        it.customers(20).alter("CREATE TABLE elsewhere LIKE cust_detail").set("custsync.target.table", "elsewhere");
        it.expect().broken(Guarantee.DONE_MEANS_STORED);

        finish(it);
    }

    @Test
    void withoutTheirStampsNewerDetailsAreReplacedByOlderOnes(Installation it) {
        it.customers(20).set("custsync.runs.sweep-interval", "200ms").start();
        it.awaitDone();
        List<ConsumerRecord<byte[], byte[]>> older = it.kafka().read(it.topics().details());
        it.api().set(Behaviour.instant().generation(1));
        it.expect().generations(1, 1).repeatedCalls(20);
        it.schema().execute("UPDATE cust_info SET status = 0");
        it.awaitDone();
        it.judge();

        it.schema().execute("UPDATE cust_detail SET requested_at = NULL");
        it.kafka().sendAgain(older);

        Patience.await()
                .until(() ->
                        it.kafka().lag(it.topics().writerGroup(), it.topics().outcomes()) == 0);
        it.expect().broken(Guarantee.IDEMPOTENT);
    }

    @Test
    void crossedPointersStoreWrongValues(Installation it) {
        it.customers(20).expect().broken(Guarantee.RIGHT_VALUE);
        it.set("custsync.target.columns", Map.of("city", "/name", "name", "/city", "tel", "/tel", "age", "/age"));

        finish(it);
    }

    @Test
    void aVerdictWithoutEvidenceBlamesAnInnocent(Installation it) {
        it.customers(1).start(Service.WRITER);
        it.expect().broken(Guarantee.NO_ONE_BLAMED);

        Miss verdict = new Miss(BigInteger.ONE, SampleCustomer.id(1), 1, Miss.Kind.FAILED, "HTTP 503");
        it.kafka().send(List.of(it.topics().recordOf(verdict)));

        it.awaitDone();
    }

    @Test
    void aBadCustomerWhoseReasonIsDroppedGoesUnrecorded(Installation it) {
        it.api().set(Behaviour.instant().overlongIds(Ids.of(3)));
        it.customers(20).alter("CREATE TRIGGER mute BEFORE INSERT ON custsync_misses FOR EACH ROW SET NEW.reason = ''");
        it.expect().failed(Ids.of(3)).broken(Guarantee.ONE_BAD_CUSTOMER);

        finish(it);
    }

    @Test
    void aReplicaThatIsNotToldTheLimitsExceedsEach(Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(200)));
        finish(it.customers(500));

        it.set("custsync.api.max-concurrency", 2)
                .set("custsync.api.max-rate", "1/s")
                .set("custsync.api.batch-size", 9);

        assertThat(Guarantee.WITHIN_LIMITS.violations(it.evidence())).hasSize(3);
        it.expect().broken(Guarantee.WITHIN_LIMITS);
    }

    @Test
    void requestsPublishedTwiceAreBoughtTwiceAndAreNotTakenForWitnesses(Installation it) {
        it.customers(20).start(Service.PRODUCER);
        Patience.await().until(() -> it.kafka().read(it.topics().backfill()).size() == 2);

        it.kafka().sendAgain(it.kafka().read(it.topics().backfill()));
        it.start(Service.ENRICHMENT);
        it.awaitAnswered(4);
        it.start(Service.WRITER);
        it.awaitDone();

        assertThat(Guarantee.BOUGHT_ONCE.violations(it.evidence())).isNotEmpty();
        it.expect().witnesses().broken(Guarantee.BOUGHT_ONCE);
    }

    @Test
    void aNewCustomerWhomCaptureOverlooksWaitsForTheBackfill(Installation it) {
        it.api().set(Behaviour.instant().outage(Outage.hang()));
        it.customers(3_000).set("custsync.runs.sweep-interval", "200ms").start();
        Patience.await().until(() -> it.kafka().read(it.topics().backfill()).size() == 300);
        it.expect().witnesses().overtakers(2_000).broken(Guarantee.NEW_CUSTOMERS_FIRST);

        it.schema().execute("UPDATE custsync_state SET first_key = 9999, captured_key = 9999");
        it.insert("overlooked");
        it.api().set(Behaviour.instant());

        it.awaitDone();
    }

    @Test
    void aCostlyScopeAndAChangedTableAreNotGentle(Installation it) {
        it.customers(25_000)
                .alter("CREATE TABLE ballast SELECT id FROM cust_info", "DELETE FROM cust_info WHERE id > 10");
        it.set("custsync.source.where", "(SELECT SLEEP(1.1) + SUM(b.id) FROM ballast b) > 0");
        it.expect().pending("TRUE").broken(Guarantee.GENTLE);

        it.start(Service.PRODUCER);
        Patience.await().until(() -> !Guarantee.GENTLE.violations(it.evidence()).isEmpty());
        it.stopAll();

        int slowStatements = Guarantee.GENTLE.violations(it.evidence()).size();
        it.schema().execute("CREATE INDEX by_status ON cust_info (status)");
        assertThat(Guarantee.GENTLE.violations(it.evidence()))
                .hasSizeGreaterThan(slowStatements)
                .anyMatch(violation -> violation.contains("by_status"));
    }

    private static void finish(Installation it) {
        it.cli("run", "--until-done").success();
    }
}
