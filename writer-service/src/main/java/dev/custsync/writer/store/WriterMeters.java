package dev.custsync.writer.store;

import static java.util.Objects.requireNonNull;

import dev.custsync.writer.store.Tally.Result;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The writer's metrics. */
public final class WriterMeters {

    private final Map<Result, Counter> outcomes = new EnumMap<>(Result.class);
    private final Counter replayed;
    private final Timer transactions;
    private final AtomicLong stored = new AtomicLong();

    public WriterMeters(MeterRegistry registry) {
        for (Result result : Result.values()) {
            outcomes.put(
                    result,
                    registry.counter(
                            "custsync.writer.outcomes", "result", result.name().toLowerCase(Locale.ROOT)));
        }
        this.replayed = registry.counter("custsync.writer.replayed");
        this.transactions = registry.timer("custsync.writer.transactions");
    }

    /** The outcomes that this process has written. */
    public long stored() {
        return stored.get();
    }

    void count(Tally tally) {
        countReleased(tally);
        add(Result.HELD, tally);
    }

    /** An outcome counts as held once, however often it is tried. */
    void countReleased(Tally tally) {
        for (Result result : Result.values()) {
            if (result != Result.HELD) {
                add(result, tally);
                stored.addAndGet(result == Result.SKIPPED ? 0 : tally.of(result));
            }
        }
    }

    void countReplayed(int details) {
        replayed.increment(details);
    }

    Tally time(Supplier<Tally> transaction) {
        Timer.Sample sample = Timer.start();
        try {
            return transaction.get();
        } finally {
            sample.stop(transactions);
        }
    }

    private void add(Result result, Tally tally) {
        requireNonNull(outcomes.get(result)).increment(tally.of(result));
    }
}
