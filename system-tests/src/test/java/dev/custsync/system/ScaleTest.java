package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.parallel.Isolated;

/** Runs only when {@code scale.rows} is set. {@code scale.outage} is in seconds. */
@SystemTest
@Isolated
@EnabledIfSystemProperty(named = "scale.rows", matches = "\\d+")
class ScaleTest {

    private static final long ROWS = Long.getLong("scale.rows", 0);
    private static final Duration OUTAGE = Duration.ofSeconds(Long.getLong("scale.outage", 300));
    private static final int ONE_PENDING_IN = 50;
    private static final int SEED_ROWS = 100_000;

    /** Each jar has a heap of 256 MB and ends at its first {@link OutOfMemoryError}. */
    @Test
    void aHugeTableThatIsNearlyDoneTakesNoSlowStatementAndLittleMemoryEvenThroughAnOutage(Installation it) {
        it.ownDatabase(DatabaseOptions.defaults().withArguments("--min-examined-row-limit=0"));
        load(it.set("custsync.parallelism", null).customers(0).schema());
        it.expect()
                .doneBefore("id % " + ONE_PENDING_IN + " <> 0 AND id <= " + ROWS)
                .witnesses()
                .overtakers(Long.MAX_VALUE);
        long pending = ROWS / ONE_PENDING_IN;
        Behaviour working = Behaviour.instant().latency(Duration.ofMillis(100));
        it.api().set(working);

        List<ChildJvm> jars = Service.EACH.stream()
                .map(service -> it.launch(service, "-Xlog:gc"))
                .toList();
        it.awaitAnswered(pending / 50);
        it.api().set(working.outage(Outage.status(503)));
        try (Arrivals unused = new Arrivals(it.schema(), 50, Duration.ofMillis(500))) {
            Patience.holds(OUTAGE, () -> assertThat(jars).allMatch(ChildJvm::isLive));
        }
        it.api().set(working);

        long expected = pending + it.count("id > " + ROWS);
        Patience.await()
                .atMost(Duration.ofMinutes(15))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> it.schema().count("SELECT COUNT(*) FROM cust_detail") == expected);
        assertThat(jars).allMatch(ChildJvm::isLive);
        System.out.printf(
                "%d rows on %s, %d enriched, %d calls failed in the outage; most heap after a collection, in MB, of %s: %s%n",
                ROWS,
                it.database().description(),
                expected,
                it.api().record().failed(),
                Service.EACH,
                jars.stream().map(ScaleTest::mostHeap).toList());
    }

    private static void load(Schema schema) {
        schema.execute("CREATE TABLE numbers (n INT PRIMARY KEY)");
        LegacyTables.addCustomers(schema, SEED_ROWS);
        schema.execute("INSERT INTO numbers SELECT id FROM cust_info");
        schema.execute("TRUNCATE cust_info");
        for (long loaded = 0; loaded < ROWS; loaded += SEED_ROWS) {
            schema.execute(
                    "INSERT INTO cust_info (id, cust_id, status) SELECT k, CONCAT('C', LPAD(k, GREATEST(7, LENGTH(k)), '0')),"
                            + " k % ? <> 0 FROM (SELECT n + ? AS k FROM numbers) shifted WHERE k <= ?",
                    ONE_PENDING_IN, loaded, ROWS);
        }
    }

    private static int mostHeap(ChildJvm jar) {
        return Pattern.compile("->(\\d+)M")
                .matcher(jar.output())
                .results()
                .mapToInt(collection -> Integer.parseInt(collection.group(1)))
                .max()
                .orElseThrow();
    }
}
