package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

@SystemTest
class OperatorsDayTest {

    @Test
    void aTrialABackfillAPauseOverARestartARetryAndAReplayAllGoThroughTheCommands(Installation it) {
        List<String> unlucky = Ids.of(1_500, 2_500);
        it.customers(5_000)
                .set("custsync.existing-rows", "on-request")
                .expect()
                .witnesses()
                .repeatedCalls(2);
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus("idle", "5,000 pending rows up to key 5000 are held back");

        JsonNode estimate = operator.json("backfill", "--limit", "1000", "--dry-run");
        assertThat(estimate.get("rows").asLong()).isEqualTo(1_000);
        assertThat(estimate.get("calls").asLong()).isEqualTo(100);
        assertThat(estimate.get("seconds").asLong()).isPositive();
        assertThat(it.api().record().calls()).isZero();

        assertThat(operator.say("backfill", "--limit", "1000", "--wait")).contains("finished after 1,000 rows");
        operator.awaitStatus("4,000 pending, 1,000 done, 0 not found, 0 failed\n", "100 spent");
        assertThat(it.api().record().idsAsked()).isEqualTo(1_000);

        it.api().change(api -> api.failingIds(unlucky).latency(Duration.ofMillis(20)));
        operator.say("limit", "--rate", "20/s");
        assertThat(operator.say("backfill", "--dry-run")).contains("4,000 rows, 400 calls");
        operator.say("backfill");
        it.awaitAnswered(110);
        assertThat(operator.say("limit", "--concurrency", "2")).contains("At most 2 calls at once, and 20/s");
        operator.say("pause");
        long beforeRestart = operator.awaitSilence();

        it.stopAll();
        operator = new Operator(it, it.start());
        operator.awaitStatus(
                "paused", "a producer leads, 1 enrichment, 1 writer", "concurrency 2 (settings: 256), rate 20/s");
        assertThat(operator.awaitSilence()).isEqualTo(beforeRestart);
        assertThat(it.count(Installation.PENDING)).isPositive();

        operator.say("limit", "--rate", "off");
        it.api().resetRecord();
        operator.say("resume");
        operator.awaitStatus("idle", "0 pending, 4,998 done, 0 not found, 2 failed");
        assertThat(it.api().record().highestInFlight()).isBetween(1, 2);
        assertThat(operator.say("failures")).containsPattern("2 +failed +C0001500 +.*500");

        it.api().change(api -> api.failingIds(List.of()));
        assertThat(operator.say("retry", "--wait")).contains("finished after 2 rows");
        operator.awaitStatus("0 pending, 5,000 done, 0 not found, 0 failed");
        assertThat(operator.say("failures")).contains("No failures");

        it.stopAll();
        long calls = it.api().record().calls();
        Stream.of("city", "name", "tel", "age")
                .forEach(column -> it.set("custsync.target.columns." + column, "/" + column));
        it.alter("ALTER TABLE cust_detail ADD COLUMN phone VARCHAR(20)").set("custsync.target.columns.phone", "/tel");
        operator = new Operator(it, it.start());
        assertThat(operator.say("replay", "--wait")).contains("Replay finished", "covered every done row");
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail WHERE phone = tel"))
                .isEqualTo(5_000);
        assertThat(it.api().record().calls()).isEqualTo(calls);
    }
}
