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
    private static final int LONGEST_EXTRA = 10_000;
    private static final long KEEP_NANOS = Duration.ofSeconds(10).toNanos();
    private static final long KEEP_NONE_NANOS = Duration.ofMillis(500).toNanos();

    private final Stepper stepper;
    private final String isDone;
    private List<Customer> sample = List.of();
    private long staleAt = System.nanoTime();

    Witnesses(Stepper stepper) {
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
                    .map(range -> doneIn(range.get()))
                    .filter(customers -> !customers.isEmpty())
                    .findFirst()
                    .orElse(sample);
            sample = new ArrayList<>(found);
            staleAt = System.nanoTime() + (found.isEmpty() ? KEEP_NONE_NANOS : KEEP_NANOS);
        }
        if (!sample.isEmpty()) {
            Collections.shuffle(sample);
        }
        return List.copyOf(sample.subList(0, Math.min(PER_REQUEST, sample.size())));
    }

    private List<Customer> doneIn(KeyRange range) {
        return stepper.within(range, isDone, SAMPLE).stream()
                .filter(row -> row.defect().isEmpty() && row.extraLength() <= LONGEST_EXTRA)
                .map(row -> row.row().customer())
                .toList();
    }
}
