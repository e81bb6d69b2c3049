package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.InProcess;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;

@SystemTest
class ReplicasTest {

    private static final Behaviour SLOW = Behaviour.instant().latency(Duration.ofMillis(100));

    @Test
    void ofTwoProducersOneLeadsAndTheOtherTakesOverWithoutAskingAgain(Installation it) {
        it.api().set(SLOW);
        it.customers(5_000).set("custsync.api.max-concurrency", 6);
        Replica old = it.start(Service.PRODUCER);
        it.start(Service.ENRICHMENT);
        it.start(Service.WRITER);
        it.awaitLog("This producer leads");

        try (Arrivals unused = new Arrivals(it.schema(), 3, Duration.ofMillis(100))) {
            it.start(Service.PRODUCER);
            it.awaitLog("this one stands by");
            assertThat(it.log()).containsOnlyOnce("This producer leads");
            old.stop();
            Patience.await().until(() -> it.log().split("This producer leads", -1).length == 3);
        }
        it.api().set(Behaviour.instant());
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(it.done());
    }

    @Test
    void aProducerOnAnotherKafkaClusterDoesNotTakeOver(Installation it) {
        Object cluster = it.customers(100).settings().get(Installation.KAFKA);
        Replica leader = it.start();
        it.awaitDone();

        it.set(Installation.KAFKA, null).start();
        it.awaitLog("another Kafka cluster");
        leader.stop();
        it.insert("between-leaders");

        Patience.holds(Duration.ofSeconds(3), () -> assertThat(it.done()).isEqualTo(100));
        it.set(Installation.KAFKA, cluster).start();
        it.awaitDone();
    }

    @Test
    void cleanStopsInMidBackfillRepeatNoCall(Installation it) {
        it.api().set(SLOW.tail(0.1, Duration.ofMillis(700)));
        it.customers(8_000).set("custsync.api.max-concurrency", 16);

        for (int stop = 0; stop < 3; stop++) {
            Replica replica = it.start();
            it.awaitAnswered(it.api().record().answered() + 40);
            replica.stop();
        }
        assertThat(it.count(Installation.PENDING)).isPositive();
        it.api().set(Behaviour.instant());
        it.start();
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(8_000);
    }

    @Test
    void aRollingRestartWithCallsInFlightRepeatsNoCallAndKeepsMaxConcurrency(Installation it) {
        it.api().set(SLOW.tail(0.1, Duration.ofSeconds(1)));
        it.customers(15_000).set("custsync.parallelism", 4).set("custsync.api.max-concurrency", 6);
        it.expect().overtakers(Long.MAX_VALUE);
        List<InProcess> old = Service.EACH.stream().map(it::start).toList();
        it.awaitAnswered(20);

        try (Arrivals unused = new Arrivals(it.schema(), 3, Duration.ofMillis(200))) {
            Service.EACH.forEach(it::start);
            awaitEnrichmentConsumers(it, 8);
            for (Replica replica : old) {
                it.awaitAnswered(it.api().record().answered() + 30);
                replica.stop();
            }
        }
        assertThat(it.count(Installation.PENDING)).isPositive();
        it.api().set(Behaviour.instant());
        it.awaitDone();

        assertThat(it.api().record().highestInFlight()).isEqualTo(6);
        assertThat(it.api().record().idsAsked()).isEqualTo(it.done());
    }

    @Test
    void replicasKeepMaxRateTogether(Installation it) {
        it.customers(0).set("custsync.api.max-rate", "40/s").start();
        it.start(Service.ENRICHMENT);
        awaitEnrichmentConsumers(it, 4);

        it.insert(Ids.fresh("new", 2_000));
        it.awaitDone();

        assertThat(it.api().record().calls()).isGreaterThanOrEqualTo(200);
    }

    @Test
    void parallelismCanBeRaisedOnALiveInstallation(Installation it) {
        it.api().set(SLOW);
        it.customers(6_000).set("custsync.api.max-concurrency", 5).set("custsync.runs.max-rows-per-second", 500);
        Replica old = it.start();
        it.awaitAnswered(20);

        it.set("custsync.parallelism", 5).start();
        it.awaitAnswered(it.api().record().answered() + 30);
        old.stop();
        it.awaitDone();

        for (String topic : List.of(it.topics().backfill(), it.topics().details())) {
            assertThat(it.kafka().read(topic).stream()
                            .map(ConsumerRecord::partition)
                            .distinct())
                    .hasSize(5);
        }
    }

    @Test
    void theDailyBudgetOfRunsSurvivesARestartAndLeavesNewCustomersAlone(Installation it) {
        Replica first =
                it.customers(1_000).set("custsync.runs.max-calls-per-day", 12).start();
        it.expect().pending("id <= 1000");
        LocalDate day = LocalDate.now(ZoneOffset.UTC);
        Patience.await().until(() -> it.done() >= 120);
        first.stop();

        it.start();
        it.insert("new");
        it.awaitDone("id > 1000");

        Patience.holds(
                Duration.ofSeconds(2),
                () -> assertThat(it.api().record().calls())
                        .isLessThanOrEqualTo(1 + (LocalDate.now(ZoneOffset.UTC).equals(day) ? 12 : 24)));
    }

    /** A slow machine only lowers the rate, so this cannot fail by chance. */
    @Test
    void restartsDoNotAddUpToMoreThanMaxRowsPerSecond(Installation it) {
        it.customers(50_000)
                .set("custsync.runs.max-rows-per-second", 100)
                .expect()
                .pending("TRUE");
        long start = System.nanoTime();

        for (int run = 1; run <= 3; run++) {
            Replica replica = it.start();
            it.awaitAnswered(it.api().record().answered() + 10);
            replica.stop();
        }

        assertThat(it.api().record().idsAsked()).isLessThanOrEqualTo((long) (100 * (System.nanoTime() - start) / 1e9));
    }

    private static void awaitEnrichmentConsumers(Installation it, int count) {
        Patience.await()
                .until(() -> it.kafka().members(it.topics().enrichmentGroup()).size() == count);
    }
}
