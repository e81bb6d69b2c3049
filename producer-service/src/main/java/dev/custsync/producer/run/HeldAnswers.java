package dev.custsync.producer.run;

import dev.custsync.producer.scan.Candidate;
import dev.custsync.producer.scan.Stepper;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Answers that are paid for and did not fit the table. A retry hands them back to the writer, and calls nobody. */
final class HeldAnswers {

    private static final long PATIENCE = Duration.ofSeconds(5).toNanos();
    private static final int PER_STATEMENT = 200;

    private final JdbcTemplate jdbc;
    private final String name;
    private @Nullable BigDecimal firstDue;
    private long progressAt;

    HeldAnswers(JdbcTemplate jdbc, String name) {
        this.jdbc = jdbc;
        this.name = name;
    }

    void release(List<Candidate> rows) {
        for (int from = 0; from < rows.size(); from += PER_STATEMENT) {
            List<BigInteger> keys = rows.subList(from, Math.min(rows.size(), from + PER_STATEMENT)).stream()
                    .map(Candidate::key)
                    .toList();
            jdbc.update("UPDATE custsync_held SET due = TRUE WHERE name = ? AND " + Stepper.in("row_key", keys), name);
            firstDue = null;
        }
    }

    /** Whether the writer has tried them all, or has stopped making headway, as it does at a locked row. */
    boolean areTried() {
        BigDecimal first = jdbc.queryForObject(
                "SELECT MIN(row_key) FROM custsync_held WHERE name = ? AND due = TRUE", BigDecimal.class, name);
        if (first == null) {
            return true;
        }
        if (firstDue == null || first.compareTo(firstDue) != 0) {
            firstDue = first;
            progressAt = System.nanoTime();
        }
        return System.nanoTime() - progressAt > PATIENCE;
    }
}
