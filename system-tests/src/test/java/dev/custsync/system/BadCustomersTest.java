package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.system.guarantee.Guarantee;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.SystemTest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@SystemTest
class BadCustomersTest {

    @BeforeEach
    void polling(Installation it) {
        it.set("custsync.capture.mode", "poll").set("custsync.runs.sweep-interval", "2s");
    }

    @Test
    void amongRandomFailuresExactlyTheBadCustomersFail(Installation it) {
        List<String> failing = Ids.of(1, 555, 556, 2_840, 5_000);
        List<String> overlong = Ids.of(7, 557, 4_321);
        it.api()
                .set(Behaviour.instant()
                        .randomFailures(0.05, 1)
                        .failingIds(failing)
                        .overlongIds(overlong));
        it.customers(5_000).expect().failed(failing).failed(overlong);

        assertThat(it.cli("run", "--until-done").success()).contains("4992 done", "8 failed");

        assertThat(reasons(it, failing.get(0))).contains("500");
        assertThat(reasons(it, overlong.get(0))).contains("name");
    }

    @Test
    void unknownIdsAloneAndInStretchesEndAsNotFoundAtLittleCost(Installation it) {
        List<String> unknown = Stream.of(Ids.between(1, 200), Ids.of(333, 777), Ids.between(1_001, 3_000))
                .flatMap(List::stream)
                .toList();
        it.api().set(Behaviour.instant().unknownIds(unknown));
        it.customers(4_000).set("custsync.api.max-concurrency", 8).expect().notFound(unknown);

        assertThat(it.cli("run", "--until-done").success()).contains("2202 not found");

        assertThat(it.api().record().calls()).isLessThan(700);
    }

    @Test
    void aFirstStartGetsPastOldIdsThatTheApiHasAllForgotten(Installation it) {
        List<String> unknown = Ids.between(1, 22_000);
        it.api().set(Behaviour.instant().unknownIds(unknown));
        it.customers(23_000).expect().notFound(unknown);

        assertThat(it.cli("run", "--until-done").success()).contains("1000 done", "22000 not found");
    }

    @Test
    void aRetryAsksAboutAnIdThatWasCorrectedAfterItsAnswerDidNotFit(Installation it) {
        it.api().set(Behaviour.instant().overlongIds(List.of("typo")));
        it.customers(20).insert("typo");
        it.set("server.port", it.start().port());
        it.awaitDone();
        assertThat(it.count("status = 3")).isEqualTo(1);

        it.schema().execute("UPDATE cust_info SET cust_id = 'right' WHERE cust_id = 'typo'");
        it.cli("retry", "--wait").success();

        assertThat(it.done()).isEqualTo(21);
    }

    @Test
    void whenOnlyBadIdsAreLeftAfterARestartTheyFailAndNewRowsFlow(Installation it) {
        it.customers(100).cli("run", "--until-done").success();
        List<String> bad = List.of(Ids.fresh("bad", 25));
        it.api().set(Behaviour.instant().failingIds(bad));
        it.insert(bad.toArray(String[]::new));
        it.expect().failed(bad);

        it.start();
        Patience.await().until(() -> it.api().record().failed() >= 20);
        it.insert("good");
        it.awaitDone("cust_id = 'good'");
        it.awaitDone();
    }

    @Test
    void idsThatCannotBeAskedAboutFailWithTheirReasonAndNoCall(Installation it) {
        it.customers(8).insert(null, "", "  ", "a,b");
        it.expect().failed(Arrays.asList(null, "", "  ", "a,b"));

        it.start();
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(8);
        assertThat(reasons(it, null)).contains("NULL");
        assertThat(reasons(it, "")).contains("blank");
        assertThat(reasons(it, "a,b")).contains("separator");
    }

    @Test
    void aColumnTooNarrowForNearlyEveryoneStopsTheBuying(Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(100)));
        it.customers(20_000).alter("ALTER TABLE cust_detail MODIFY tel VARCHAR(5)");
        it.set("custsync.api.max-concurrency", 4).expect().pending("TRUE").unjudged(Guarantee.NO_ONE_BLAMED);

        it.start();
        Patience.await()
                .until(() -> it.kafka().read(it.topics().control()).stream()
                        .anyMatch(state -> new String(state.value(), StandardCharsets.UTF_8).contains("column tel")));

        Patience.holds(
                Duration.ofSeconds(8),
                () -> assertThat(it.api().record().calls()).isLessThan(250));
        assertThat(it.done()).isZero();
    }

    private static String reasons(Installation it, String id) {
        return it.schema()
                .column("SELECT reason FROM custsync_misses WHERE cust_id <=> ?", id)
                .toString();
    }
}
