package dev.custsync.producer.admin.steer;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.status.StatusBoard;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.SourceSql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Dry runs. They count the very rows that the run would take now. */
public final class Estimates {

    /** {@code openapi.yaml} describes each field. */
    public record Estimate(
            long rows,
            long heldAnswers,
            long calls,
            @Nullable Long seconds,
            List<String> notes) {}

    private static final int THREADS = 2;
    private static final int RUNS_CONSIDERED = 100;

    private record Part(long rows, long held) {}

    private final Settings settings;
    private final RangeReader reader;
    private final Stepper stepper;
    private final StatusBoard board;
    private final RunStore runs;
    private final Orders orders;

    Estimates(Settings settings, RangeReader reader, StatusBoard board, RunStore runs, Orders orders) {
        this.settings = settings;
        this.reader = reader;
        this.stepper = new Stepper(reader.jdbc(), settings);
        this.board = board;
        this.runs = runs;
        this.orders = orders;
    }

    Estimate of(Run.Order order) {
        Part sum = RangeReader.judging("the condition", () -> count(order));
        int batch = settings.api().batchSize();
        long bought = sum.rows() - sum.held();
        long calls = (bought + batch - 1) / batch;
        Pace pace = Pace.of(settings, board.latest(), runs.latest(RUNS_CONSIDERED));
        Long seconds = (long) Math.ceil(bought / pace.rowsPerSecond());
        List<String> notes = new ArrayList<>();
        Long perDay = settings.runs().maxCallsPerDay();
        if (perDay != null && calls > perDay) {
            seconds = perDay == 0
                    ? null
                    : Long.valueOf(Math.max(
                            seconds, Duration.ofDays((calls - 1) / perDay).toSeconds()));
            notes.add("Runs may make " + perDay + " calls a day (runs.max-calls-per-day).");
        } else if (calls > 0) {
            notes.add("The time " + pace.basis() + ".");
        }
        notes.addAll(orders.notes(order));
        return new Estimate(sum.rows(), sum.held(), calls, seconds, notes);
    }

    private Part count(Run.Order order) {
        long limit = requireNonNullElse(order.limit(), Long.MAX_VALUE);
        LongAdder rows = new LongAdder();
        LongAdder held = new LongAdder();
        reader.walk(
                RangeReader.Keys.of(settings.source().table(), settings.source().key(), order.range()),
                THREADS,
                range -> count(order, range),
                part -> {
                    rows.add(part.rows());
                    held.add(part.held());
                    return rows.sum() < limit;
                });
        return new Part(Math.min(limit, rows.sum()), held.sum());
    }

    private Part count(Run.Order order, KeyRange range) {
        SourceSql source = stepper.source();
        String filter = order.filter(source);
        long rows = rows(range, filter);
        String isHeld = source.key() + " IN (SELECT row_key"
                + RangeReader.Keys.own("custsync_held", settings).fromWithin(range) + ")";
        return new Part(rows, rows > 0 && order.kind().isRetry() ? rows(range, filter + " AND " + isHeld) : 0);
    }

    private long rows(KeyRange range, String filter) {
        return stepper.countByStatus(range, filter).values().stream()
                .mapToLong(Long::longValue)
                .sum();
    }
}
