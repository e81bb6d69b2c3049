package dev.custsync.producer.admin.census;

import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.runtime.table.SourceSql;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** A first guess at a large table, from a few rows at evenly spaced keys. */
final class Sampling {

    private static final int SLICES = 50;
    private static final int ROWS_PER_SLICE = 300;

    private Sampling() {}

    static List<Segment> guess(Stepper stepper, JdbcTemplate jdbc, KeyRange keys) {
        long now = System.nanoTime();
        if (stepper.firstRows(KeyRange.ALL, Tally.SMALL_TABLE).equals(KeyRange.ALL)) {
            return Tally.unknown().segments();
        }
        // Keys may have vast gaps, which would make a slice seem to hold more than the whole table does.
        double mostRows = Math.max(Tally.SMALL_TABLE, rowsByStatistics(stepper.source(), jdbc));
        List<Segment> segments = new ArrayList<>();
        BigInteger width = keys.last().subtract(keys.after());
        KeyRange rest = KeyRange.ALL;
        for (int i = 1; i <= SLICES; i++) {
            BigInteger last =
                    keys.after().add(width.multiply(BigInteger.valueOf(i)).divide(BigInteger.valueOf(SLICES)));
            KeyRange slice = rest.above(keys.after()).upTo(last);
            KeyRange sample = stepper.firstRows(slice, ROWS_PER_SLICE);
            Counts counts = Counts.of(
                    stepper.countByStatus(sample, "TRUE"),
                    stepper.source().settings().statuses());
            double factor = Math.min(mostRows / ROWS_PER_SLICE, Tally.width(slice) / Math.max(1, Tally.width(sample)));
            segments.add(Segment.guess(i == SLICES ? rest : rest.upTo(last), counts.times(factor), now));
            rest = rest.above(last);
        }
        return segments;
    }

    private static double rowsByStatistics(SourceSql source, JdbcTemplate jdbc) {
        // The plan has current statistics, where information_schema may have yesterday's.
        return jdbc.query(
                        "EXPLAIN FORMAT=TRADITIONAL SELECT 1 FROM " + source.table(), (row, n) -> row.getDouble("rows"))
                .get(0);
    }
}
