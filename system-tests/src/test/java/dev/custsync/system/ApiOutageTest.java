package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

@SystemTest
class ApiOutageTest {

    private static final Behaviour WORKING = Behaviour.instant().latency(Duration.ofMillis(100));

    @BeforeEach
    void polling(Installation it) {
        it.set("custsync.capture.mode", "poll");
    }

    static List<Outage> outages() {
        return List.of(Outage.status(503), Outage.status(403), Outage.errorUnder200(), Outage.nobodyFound());
    }

    @ParameterizedTest
    @MethodSource("outages")
    @Tag("slow")
    void twentySecondsOfOutageBlameNoOneAndCostFewCalls(Outage outage, Installation it) {
        sitOut(it, outage, Duration.ofSeconds(20));
    }

    @Test
    void aShortOutageBlamesNoOne(Installation it) {
        sitOut(it, Outage.status(500), Duration.ofSeconds(2));
    }

    @ParameterizedTest
    @CsvSource({
        "url, /customers?customers={ids}, id parameter",
        "url, /clients?ids={ids}, 404",
        "results, /data, custsync.api.results",
        "id, /customerId, custsync.api.id"
    })
    void aWrongSettingMarksNoRowSpendsFewCallsAndIsNamed(String setting, String value, String cause, Installation it)
            throws Exception {
        it.customers(5_000).expect().pending("TRUE").repeatedCalls(100);
        Replica replica = it.set(
                        "custsync.api." + setting,
                        (setting.equals("url") ? it.api().baseUrl() : "") + value)
                .start();

        it.awaitLog(cause);

        Patience.holds(
                Duration.ofSeconds(4),
                () -> assertThat(it.count(Installation.PENDING)).isEqualTo(5_000));
        // The API does not record calls to a path that it does not have.
        assertThat(Math.max(it.api().record().calls(), callsCountedBy(replica))).isBetween(1L, 100L);
    }

    private static void sitOut(Installation it, Outage outage, Duration length) {
        it.api().set(WORKING);
        Replica replica =
                it.customers(10_000).set("custsync.api.max-concurrency", 30).start();
        it.expect().witnesses();
        it.awaitAnswered(100);

        it.api().set(WORKING.outage(outage));
        Patience.holds(length, () -> assertThat(replica.isLive()).isTrue());
        assertThat(it.api().record().failed()).isBetween(1L, 300L);
        it.api().set(WORKING);

        long done = it.done();
        Patience.await().atMost(Duration.ofSeconds(30)).until(() -> it.done() > done);
        it.awaitDone();
    }

    private static long callsCountedBy(Replica replica) throws Exception {
        return replica.get("/actuator/prometheus")
                .body()
                .lines()
                .filter(line -> line.startsWith("custsync_api_calls_seconds_count"))
                .mapToLong(line -> Long.parseLong(line.replaceFirst(".* ", "")))
                .sum();
    }
}
