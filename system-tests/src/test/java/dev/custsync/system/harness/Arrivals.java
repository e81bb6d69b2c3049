package dev.custsync.system.harness;

import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.LoggerFactory;

/** An application that keeps inserting customers, and shrugs when the database is down. */
public final class Arrivals implements AutoCloseable {

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    private final AtomicInteger batches = new AtomicInteger();

    public Arrivals(Schema schema, int rows, Duration every) {
        var unused =
                timer.scheduleWithFixedDelay(() -> insert(schema, rows), 0, every.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void insert(Schema schema, int rows) {
        try {
            LegacyTables.insert(schema, Ids.fresh("A" + batches.incrementAndGet(), rows));
        } catch (IllegalStateException e) {
            LoggerFactory.getLogger(Arrivals.class).debug("An insert failed", e);
        }
    }

    /** Returns after the last insert. */
    @Override
    public void close() {
        timer.shutdown();
        Patience.await().until(timer::isTerminated);
    }
}
