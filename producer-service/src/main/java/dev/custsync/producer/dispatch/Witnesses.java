package dev.custsync.producer.dispatch;

import dev.custsync.model.api.Customer;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A few customers that are done, and so presumably known to the API. They change often, since one may be stale. */
final class Witnesses {

    private static final int PER_REQUEST = 2;
    private static final int SAMPLE = 100;
    private static final int ROWS_SEARCHED = 1_000;

    /** Enrichment probes this far by itself. */
    private static final int ROWS_IN_REACH = 10_000;

    private static final int LONGEST_EXTRA = 10_000;
    private static final long KEEP_NANOS = Duration.ofSeconds(10).toNanos();
    private static final long KEEP_NONE_NANOS = Duration.ofMillis(500).toNanos();

    private final Stepper stepper;
    private final Supplier<BigInteger> floor;
    private final String isDone;
    private List<Customer> sample = List.of();
    private long staleAt = System.nanoTime();

    Witnesses(Stepper stepper, Supplier<BigInteger> floor) {
        this.floor = floor;
        this.stepper = stepper;
        this.isDone = stepper.source().status() + " = "
                + stepper.source().settings().statuses().done();
    }

    synchronized List<Customer> near(BigInteger key) {
        if (System.nanoTime() - staleAt >= 0) {
            List<Customer> found = Stream.<Supplier<KeyRange>>of(
                            () -> stepper.lastRows(KeyRange.ALL.upTo(key), ROWS_SEARCHED),
                            () -> stepper.lastRows(KeyRange.ALL, ROWS_SEARCHED),
                            () -> stepper.firstRows(KeyRange.ALL, ROWS_SEARCHED))
                    .map(range -> sample(range.get(), isDone))
                    .filter(customers -> !customers.isEmpty())
                    .findFirst()
                    .orElse(List.of());
            sample = new ArrayList<>(found.isEmpty() ? guesses(key) : found);
            staleAt = System.nanoTime() + (found.isEmpty() ? KEEP_NONE_NANOS : KEEP_NANOS);
        }
        if (!sample.isEmpty()) {
            Collections.shuffle(sample);
        }
        return List.copyOf(sample.subList(0, Math.min(PER_REQUEST, sample.size())));
    }

    /**
     * With no row done, the oldest ids may all be unknown to the API. The newest of those that are to be bought anyway
     * are the best guess, and a wrong one proves nothing.
     */
    private List<Customer> guesses(BigInteger key) {
        KeyRange ahead = KeyRange.ALL.above(key).above(floor.get());
        KeyRange far = ahead.above(stepper.firstRows(ahead, ROWS_IN_REACH).last());
        return far.isEmpty()
                ? List.of()
                : sample(stepper.lastRows(far, ROWS_SEARCHED), stepper.source().isPending());
    }

    private List<Customer> sample(KeyRange range, String filter) {
        return stepper.within(range, filter, SAMPLE).stream()
                .filter(row -> row.defect().isEmpty() && row.extraLength() <= LONGEST_EXTRA)
                .map(row -> row.row().customer())
                .toList();
    }
}
