package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Messages;
import dev.custsync.system.guarantee.Guarantee;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

@SystemTest
class SteeringTest {

    @Test
    void aStandbyReportsAndSteersSeparateServicesAndNoSweepUndoesItsCancel(Installation it) {
        it.customers(20_000)
                .set("custsync.runs.sweep-interval", "200ms")
                .expect()
                .pending("id <= 20000");
        it.api().change(api -> api.latency(Duration.ofMillis(100)));
        new Operator(it, it.start(Service.PRODUCER)).awaitStatus("a producer leads");
        Operator standby = new Operator(it, it.start(Service.PRODUCER));
        standby.awaitStatus("waiting", "no enrichment service is running", "no writer service is running");
        standby.say("limit", "--concurrency", "3");
        Patience.await()
                .until(() -> it.kafka().read(it.topics().control()).stream()
                        .anyMatch(word -> word.value() != null
                                && new String(word.value(), StandardCharsets.UTF_8).contains("\"concurrency\":3")));
        it.start(Service.WRITER);
        it.start(Service.ENRICHMENT);
        standby.awaitStatus("working", "1 enrichment, 1 writer", "of 3 allowed", "ETA");
        assertThat(standby.say("backfill", "--limit", "10", "--dry-run"))
                .contains("a sweep buys the other pending rows too");

        standby.say("pause");
        long paused = standby.awaitSilence();
        assertThat(standby.say("cancel")).contains("(sweep) is cancelled", "up to key 20000 are held back");
        standby.say("resume");
        standby.awaitStatus("idle", "are held back until 'custsync backfill'");
        assertThat(standby.awaitSilence()).isEqualTo(paused);
        assertThat(it.api().record().highestInFlight()).isBetween(1, 3);

        it.insert("NEW-1");
        it.awaitDone("cust_id = 'NEW-1'");
        assertThat(it.api().record().calls()).isEqualTo(paused + 1);
    }

    @Test
    void aPauseAndTheLimitsSurviveTheLossOfKafka(Installation it) {
        Operator before = new Operator(it, it.customers(0).start());
        before.say("pause");
        before.say("limit", "--concurrency", "4");
        it.stopAll();
        it.kafka().delete(it.topics().control());

        it.insert("LATE-1");
        Operator after = new Operator(it, it.start());
        after.awaitStatus("paused", "concurrency 4", "1 live", "1 enrichment");
        assertThat(after.awaitSilence()).isZero();
        after.say("resume");
        it.awaitDone();
    }

    @Test
    void cancelLeavesARoutineSweepAloneSoRowsThatAreSetBackAreStillFound(Installation it) {
        it.customers(100).set("custsync.runs.sweep-interval", "200ms").expect().repeatedCalls(1);
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus("idle", "100 done");
        Patience.await()
                .until(() ->
                        it.schema().count("SELECT COUNT(*) FROM custsync_runs WHERE requested > 0 AND ended_at IS NULL")
                                == 0);
        operator.say("pause");
        operator.awaitStatus("sweep, running");

        Patience.await()
                .until(() -> !operator.json("status").at("/rows/estimate").asBoolean());
        assertThat(operator.say("cancel")).contains("Nothing to cancel: only a routine sweep");
        operator.say("resume");
        it.schema().execute("UPDATE cust_info SET status = 0 WHERE id = 7");
        it.awaitDone();
    }

    @Test
    void aBackfillBuysOnlyItsRangeAndConditionAndBadOrdersStartNothing(Installation it) {
        it.customers(300).set("custsync.existing-rows", "on-request").set("custsync.source.where", "id <> 110");
        it.expect()
                .pending("id NOT BETWEEN 101 AND 200 OR id % 2 = 1 OR id = 110")
                .repeatedCalls(1);
        Operator operator = new Operator(it, it.start());

        assertThat(operator.refusal("backfill", "--where", "colour = 1")).contains("Unknown column 'colour'");
        assertThat(operator.refusal("backfill", "--where", "1) OR (1")).contains("parenthesis");
        assertThat(operator.refusal("backfill", "--where", "SLEEP(5)", "--dry-run"))
                .contains("SLEEP()");
        assertThat(operator.refusal("backfill", "--where", " ")).contains("empty");
        assertThat(operator.refusal("backfill", "--from", "9", "--to", "1")).contains("Swap");
        assertThat(operator.refusal("backfill", "--limit", "0")).contains("1 or more");
        assertThat(operator.refusal("limit", "--rate", "fast")).contains("50/s");
        assertThat(it.schema().count("SELECT COUNT(*) FROM custsync_runs WHERE kind = 'BACKFILL'"))
                .isZero();

        String even = "id % 2 = 0 OR cust_id = '?;--' -- the even ones";
        assertThat(operator.say("backfill", "--from", "101", "--to", "200", "--where", even, "--dry-run"))
                .contains("49 rows, 5 calls");
        operator.say("backfill", "--from", "101", "--to", "200", "--where", even, "--wait");
        assertThat(it.api().record().idsAsked()).isEqualTo(49);
        operator.say("backfill", "--from", "102", "--to", "102", "--refresh", "--wait");
        assertThat(it.api().timesAsked("C0000102")).isEqualTo(2);
    }

    @Test
    void retryStoresHeldAnswersWithNoNewCallOnceTheColumnIsWider(Installation it) {
        it.customers(200).expect().unjudged(Guarantee.RIGHT_VALUE);
        it.api().change(api -> api.overlongIds(Ids.of(5, 50, 150)));
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus("197 done, 0 not found, 3 failed", "3 answers do not fit the table");
        assertThat(operator.say("show", "C0000050")).contains("failed", "name", "a retry needs no call");
        assertThat(operator.say("retry", "--dry-run")).contains("3 rows (3 with an answer in hand), 0 calls");

        it.alter("ALTER TABLE cust_detail MODIFY name VARCHAR(500)");
        operator.say("retry", "--wait");

        it.awaitDone();
        assertThat(it.done()).isEqualTo(200);
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail WHERE CHAR_LENGTH(name) > 32"))
                .isEqualTo(3);
        assertThat(it.api().record().calls()).isEqualTo(20);
    }

    @Test
    void resettingEitherGroupsOffsetsBuysNothingTwiceAndLosesNothing(Installation it) throws Exception {
        it.customers(500).set("custsync.runs.sweep-interval", "500ms");
        it.start();
        it.awaitDone();
        Patience.await().until(() -> it.schema().count("SELECT settled_before FROM custsync_state") > lastStamp(it));
        Patience.await()
                .until(() -> it.kafka().read(it.topics().control()).stream()
                        .anyMatch(word -> word.value() != null
                                && Messages.JSON
                                                .readTree(word.value())
                                                .path("settledBefore")
                                                .asLong(0)
                                        > lastStamp(it)));
        it.stopAll();

        reset(it, it.topics().enrichmentGroup(), it.topics().requests(), OffsetSpec.earliest());
        reset(it, it.topics().writerGroup(), it.topics().outcomes(), OffsetSpec.earliest());
        new Operator(it, it.start()).awaitStatus("idle", "0 live and 0 backfill calls to make, 0 outcomes to write");
        assertThat(it.api().record().calls()).isEqualTo(50);
        it.stopAll();

        it.insert(Ids.fresh("SKIPPED", 30));
        it.start(Service.PRODUCER);
        Patience.await()
                .until(() -> it.kafka()
                                .lag(it.topics().enrichmentGroup(), it.topics().requests())
                        == 3);
        it.stopAll();
        reset(it, it.topics().enrichmentGroup(), it.topics().requests(), OffsetSpec.latest());
        it.start();
        it.awaitDone();
        assertThat(it.api().record().idsAsked()).isEqualTo(530);
    }

    private static long lastStamp(Installation it) {
        return it.schema().count("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', MAX(requested_at)) FROM cust_detail");
    }

    /** As kafka-consumer-groups.sh --reset-offsets does it. */
    private static void reset(Installation it, String group, List<String> topics, OffsetSpec where) throws Exception {
        Admin admin = it.kafka().admin();
        Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
        admin.listOffsets(topics.stream()
                        .flatMap(topic -> it.kafka().partitions(topic).stream())
                        .collect(Collectors.toMap(partition -> partition, partition -> where)))
                .all()
                .get()
                .forEach((partition, found) -> offsets.put(partition, new OffsetAndMetadata(found.offset())));
        Patience.await()
                .ignoreExceptions()
                .untilAsserted(() ->
                        admin.alterConsumerGroupOffsets(group, offsets).all().get());
    }
}
