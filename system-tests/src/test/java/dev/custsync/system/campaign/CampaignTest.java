package dev.custsync.system.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.FaultyLink;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.SystemTest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** Its parameters are the system properties {@code campaign.faults}, {@code campaign.seed} and {@code campaign.overlap}. */
@SystemTest
@Isolated
@Tag("slow")
@Tag("campaign")
class CampaignTest {

    private static final int FAULTS = Integer.getInteger("campaign.faults", 20);
    private static final long SEED = Long.getLong("campaign.seed", 1);
    private static final int OVERLAP = Integer.getInteger("campaign.overlap", 6);

    /** More than the API's rate lets through during the longest fault, so the backfill outlasts the campaign. */
    private static final int ROWS_PER_FAULT = 5_000;

    private static final int REPEATS_PER_HARD_FAULT = 500;
    private static final int PARTITIONS = 4;
    private static final Duration STALL = Duration.ofSeconds(90);

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Report report = new Report();
    private int probes;

    @Test
    void everyGuaranteeHoldsThroughRandomFaults(Installation it) throws Exception {
        it.closing(threads::shutdownNow);
        FaultyLink databaseLink = it.closing(
                FaultyLink.to(it.ownDatabase(DatabaseOptions.defaults()).port()));
        LinkedBroker broker = it.closing(new LinkedBroker(it));
        install(it, broker, databaseLink);
        List<List<Fault>> waves = Schedule.waves(SEED, FAULTS, OVERLAP);
        long hardFaults = waves.stream()
                .flatMap(List::stream)
                .filter(Fault::mayRepeatCalls)
                .count();
        it.expect().witnesses().repeatedCalls(REPEATS_PER_HARD_FAULT * hardFaults);

        Fleet fleet = new Fleet(it);
        Saboteur saboteur = new Saboteur(it, fleet, broker, databaseLink);
        fleet.settle();
        try (Arrivals unused = new Arrivals(it.schema(), 5, Duration.ofMillis(500))) {
            awaitFlow(it, fleet);
            for (List<Fault> wave : waves) {
                endure(wave, saboteur);
            }
        } finally {
            System.out.println(report);
        }

        // What lies far beyond the stored rows was never requested, and would only take time.
        it.schema().execute("DELETE FROM cust_info WHERE id > ? AND cust_id LIKE 'C%'", backfilled(it) + 3_000);
        it.awaitDone();
        repairSlowLog(it.database().admin());
        String summary = "%d faults in %d waves, seed %d, on %s: %d rows done, %s\n\n%s"
                .formatted(
                        FAULTS,
                        waves.size(),
                        SEED,
                        it.database().description(),
                        it.done(),
                        it.api().record(),
                        report);
        Files.writeString(Path.of("target", "campaign-" + SEED + ".md"), summary);
    }

    /** About seven calls want to be in flight at this rate, so both of the API's limits come into play. */
    private static void install(Installation it, LinkedBroker broker, FaultyLink databaseLink) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(100)).tail(0.1, Duration.ofSeconds(1)));
        it.set(Installation.KAFKA, broker.address())
                .set(
                        "spring.datasource.url",
                        it.schema().via(databaseLink.port()).jdbcUrl())
                .set("custsync.parallelism", PARTITIONS)
                .set("custsync.api.max-concurrency", 8)
                .set("custsync.api.max-rate", "40/s")
                .set("custsync.api.timeout", "5s")
                .set("custsync.runs.max-rows-per-second", 500)
                .set("custsync.runs.sweep-interval", "5s")
                .customers(20_000 + (long) ROWS_PER_FAULT * FAULTS);
    }

    private void endure(List<Fault> wave, Saboteur saboteur) throws Exception {
        Installation it = saboteur.it();
        System.out.println(LocalTime.now(ZoneId.systemDefault()).withNano(0) + " "
                + wave.stream().map(Fault::label).toList());
        long repeatedBefore = it.api().record().repeatedCalls();
        boolean serversAtHand = wave.stream().map(Fault::target).noneMatch(List.of("KAFKA", "DATABASE")::contains);
        Map<Fault, Future<Optional<Duration>>> running = new LinkedHashMap<>();
        wave.forEach(fault -> running.put(fault, threads.submit(() -> saboteur.inflict(fault))));
        for (Fault fault : wave) {
            running.get(fault).get().ifPresent(time -> report.addTakeover(fault, serversAtHand, time));
        }

        long end = System.nanoTime();
        awaitFlow(it, saboteur.fleet());
        Duration untilFlow = Duration.ofNanos(System.nanoTime() - end);
        saboteur.fleet().settle();

        long repeated = it.api().record().repeatedCalls() - repeatedBefore;
        System.out.println("  flowed after " + untilFlow.toMillis() + " ms; calls repeated: " + repeated);
        report.add(new Report.Wave(wave, repeated, untilFlow));
    }

    /** Work flows once a full batch of new customers for each partition is stored, and the backfill has gone on. */
    private void awaitFlow(Installation it, Fleet fleet) {
        long backfilled = backfilled(it);
        String prefix = "P" + ++probes;
        it.insert(Ids.fresh(prefix, 10 * PARTITIONS));
        Patience.await()
                .alias("work flows again")
                .atMost(STALL)
                .pollInterval(Duration.ofMillis(250))
                .untilAsserted(() -> {
                    fleet.replaceFailedStarts();
                    assertThat(it.schema()
                                    .count("SELECT COUNT(*) FROM cust_detail WHERE cust_id LIKE ?", prefix + "-%"))
                            .as("new customers stored")
                            .isEqualTo(10 * PARTITIONS);
                    assertThat(backfilled(it)).as("the backfill's highest key").isGreaterThan(backfilled);
                });
    }

    private static long backfilled(Installation it) {
        return it.schema().count("SELECT SUBSTRING(MAX(cust_id), 2) + 0 FROM cust_detail WHERE cust_id LIKE 'C%'");
    }

    /** A killed server leaves that table marked as crashed. */
    private static void repairSlowLog(Schema server) {
        server.execute("SET GLOBAL slow_query_log = OFF");
        server.execute("REPAIR TABLE mysql.slow_log");
    }
}
