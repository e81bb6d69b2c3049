package dev.custsync.producer.scan;

import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.SourceSql;
import dev.custsync.runtime.table.Sql;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * All reading of the source table. A step first finds the key some rows ahead, and then filters inside that range, so
 * its time depends on neither the table's size, nor gaps between keys, nor how few rows pass the filter.
 *
 * <p>Statements hold no parameters, only numbers that we print, so a {@code ?} in a user's condition stays as it is.
 */
public final class Stepper {

    /** The rows that passed the filter, in key order, among all keys up to {@code reached}. */
    public record Step(List<Candidate> rows, BigInteger reached) {}

    private final JdbcTemplate jdbc;
    private final String installation;
    private final SourceSql source;
    private final List<String> extra;
    private final String from;
    private final String select;

    public Stepper(JdbcTemplate jdbc, Settings settings) {
        this.jdbc = jdbc;
        this.installation = settings.name();
        this.source = new SourceSql(settings.source());
        this.extra = settings.source().extra();
        this.from = " FROM " + source.table() + " FORCE INDEX (PRIMARY) WHERE ";
        this.select = Stream.concat(
                        Stream.of(source.key(), source.id()), extra.stream().map(Sql::quote))
                .collect(Collectors.joining(", ", "SELECT ", from));
    }

    public SourceSql source() {
        return source;
    }

    /** {@link KeyRange#BELOW_ALL} for an empty table. */
    public BigInteger highestKey() {
        return keyAt(KeyRange.ALL, "DESC", 0).orElse(KeyRange.BELOW_ALL);
    }

    /** The start of a range that holds so many rows, or all of it. */
    public KeyRange firstRows(KeyRange range, int rows) {
        return keyAt(range, "ASC", rows - 1).map(range::upTo).orElse(range);
    }

    /** The end of a range that holds so many rows, or all of it. */
    public KeyRange lastRows(KeyRange range, int rows) {
        return keyAt(range, "DESC", rows).map(range::above).orElse(range);
    }

    /** At most {@code limit} rows in scope that pass the filter, from the start of a range. */
    public Step step(KeyRange range, String filter, Stride stride, int limit) {
        Step step = stride.timed(() -> {
            KeyRange covered = firstRows(range, stride.rows());
            List<Candidate> rows = within(covered, filter, limit);
            return new Step(
                    rows,
                    rows.size() < limit ? covered.last() : rows.get(limit - 1).key());
        });
        if (step.rows().size() == limit) {
            stride.atMost(2 * limit);
        }
        return step;
    }

    /** At most {@code limit} rows in scope that pass the filter. The range must be short. */
    public List<Candidate> within(KeyRange range, String filter, int limit) {
        return select(range::sql, filter, limit);
    }

    /** Those of these rows that are in scope and pass the filter. */
    public List<Candidate> among(Collection<BigInteger> keys, String filter) {
        return keys.isEmpty() ? List.of() : select(column -> in(column, keys), filter, keys.size());
    }

    /** Those of these keys that a plain read can see. */
    public Set<BigInteger> visible(Collection<BigInteger> keys) {
        return keys.isEmpty()
                ? Set.of()
                : Set.copyOf(jdbc.query("SELECT " + source.key() + from + in(source.key(), keys), Stepper::key));
    }

    /** The rows in scope that pass the filter, by their status; 0 stands for NULL too. The range must be short. */
    public Map<Long, Long> countByStatus(KeyRange range, String filter) {
        Map<Long, Long> counts = new HashMap<>();
        jdbc.query(
                "SELECT " + source.status() + ", COUNT(*)" + from + range.sql(source.key()) + scoped(filter)
                        + " GROUP BY 1",
                row -> {
                    counts.merge(row.getLong(1), row.getLong(2), Long::sum);
                });
        return counts;
    }

    public static String in(String column, Collection<BigInteger> keys) {
        return keys.stream().map(BigInteger::toString).collect(Collectors.joining(",", column + " IN (", ")"));
    }

    private Optional<BigInteger> keyAt(KeyRange range, String direction, int offset) {
        String sql = "SELECT " + source.key() + from + range.sql(source.key()) + " ORDER BY " + source.key() + " "
                + direction + " LIMIT 1 OFFSET " + offset;
        return jdbc.query(sql, Stepper::key).stream().findFirst();
    }

    private List<Candidate> select(UnaryOperator<String> keys, String filter, int limit) {
        // Read first: an outcome that leaves this table has been stored, which the second read then sees.
        Set<BigInteger> due = new HashSet<>();
        Map<BigInteger, @Nullable String> unfitIds = new HashMap<>();
        jdbc.query(
                "SELECT row_key, due, cust_id FROM custsync_held LEFT JOIN custsync_misses USING (name, row_key)"
                        + " WHERE name = ? AND " + keys.apply("row_key"),
                row -> {
                    if (row.getBoolean(2)) {
                        due.add(key(row, 0));
                    } else {
                        unfitIds.put(key(row, 0), row.getString(3));
                    }
                },
                installation);
        return jdbc.query(
                select + keys.apply(source.key()) + scoped(filter) + " ORDER BY " + source.key() + " LIMIT " + limit,
                (row, n) -> {
                    BigInteger key = key(row, n);
                    String id = row.getString(2);
                    // An answer for an id that has been corrected since is of no use.
                    boolean unfit = id != null && id.equals(unfitIds.get(key));
                    Candidate.Held held =
                            due.contains(key) ? Candidate.Held.DUE : unfit ? Candidate.Held.UNFIT : Candidate.Held.NO;
                    return new Candidate(key, id, extraOf(row), held);
                });
    }

    private String scoped(String filter) {
        return " AND " + source.inScope() + " AND " + filter;
    }

    private Map<String, String> extraOf(ResultSet row) throws SQLException {
        if (extra.isEmpty()) {
            return Map.of();
        }
        Map<String, String> values = new HashMap<>();
        for (int i = 0; i < extra.size(); i++) {
            String value = row.getString(3 + i);
            if (value != null) {
                values.put(extra.get(i), value);
            }
        }
        return values;
    }

    private static BigInteger key(ResultSet row, int unusedRowNumber) throws SQLException {
        return row.getBigDecimal(1).toBigIntegerExact();
    }
}
