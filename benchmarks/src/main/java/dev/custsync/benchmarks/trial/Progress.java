package dev.custsync.benchmarks.trial;

import static java.util.Objects.requireNonNull;

import dev.custsync.sandbox.database.Schema;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * Sees when the last row has been marked without counting the table again and again. It remembers the first unmarked
 * key of each stretch, so it reads each row about once. A statement sees the table as it was when the statement began.
 */
final class Progress implements AutoCloseable {

    record Mark(long marked, Instant at) {}

    private static final int STRETCHES = 16;

    private final SingleConnectionDataSource connection;
    private final JdbcTemplate jdbc;
    private final long rows;
    private final long span;
    private List<Long> firstUnmarked;

    Progress(Schema schema, long rows) {
        this.connection = Connections.one(schema);
        this.jdbc = new JdbcTemplate(connection);
        this.rows = rows;
        this.span = rows / STRETCHES + 1;
        this.firstUnmarked = LongStream.range(0, STRETCHES)
                .mapToObj(stretch -> stretch * span)
                .toList();
    }

    Optional<Mark> finished() {
        Instant at = Instant.now();
        String sql = firstUnmarked.stream()
                .map(key -> "(SELECT id FROM cust_info WHERE id >= " + key + " AND id < " + (key / span + 1) * span
                        + " AND NOT status <=> 1 ORDER BY id LIMIT 1)")
                .collect(Collectors.joining(" UNION ALL "));
        firstUnmarked = jdbc.query(sql, (row, number) -> row.getLong(1));
        return firstUnmarked.isEmpty() ? Optional.of(new Mark(rows, at)) : Optional.empty();
    }

    Mark count() {
        Instant at = Instant.now();
        return new Mark(
                requireNonNull(jdbc.queryForObject("SELECT COUNT(*) FROM cust_info WHERE status = 1", Long.class)), at);
    }

    @Override
    public void close() {
        connection.destroy();
    }
}
