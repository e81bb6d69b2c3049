package dev.custsync.producer.admin.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stride;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.Sql;
import dev.custsync.runtime.table.Table;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.RowMapper;

/** Runs a query over the ranges of a table, a few at a time, and adds up the results. */
public final class Reports {

    /** {@code openapi.yaml} describes each field. */
    public record Report(List<String> columns, List<List<@Nullable Object>> rows, long ranges, long longestMillis) {}

    private static final int THREADS = 4;
    private static final KeyRange NO_KEYS = new KeyRange(BigInteger.ZERO, BigInteger.ZERO);
    private static final Set<Integer> TEXT_TYPES = Set.of(Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR);

    private record Column(String label, boolean summed, boolean text) {}

    private record Part(List<Sums.Line> lines, long nanos) {}

    private final Settings settings;
    private final RangeReader reader;

    Reports(Settings settings, RangeReader reader) {
        this.settings = settings;
        this.reader = reader;
    }

    /** The enriched customers by one column, the largest group first. */
    Report by(String name) {
        Table target = table(settings.target().table());
        String column = target.column(name)
                .orElseThrow(() -> new Refusal(target.name() + " has no column " + name + ". It has "
                        + target.columns().stream().map(Table.Column::name).collect(Collectors.joining(", ")) + "."))
                .name();
        String select =
                "SELECT " + Sql.quote(column) + ", COUNT(*) AS customers FROM " + Sql.quote(target.name()) + " WHERE ";
        Optional<String> key = integerKey(target);
        Report report = key.isPresent()
                ? query(select + Sql.quote(key.get()) + " BETWEEN :from AND :to GROUP BY 1", null)
                : byIds(select, target);
        return new Report(
                report.columns(),
                report.rows().stream()
                        .sorted(Comparator.comparing(row -> ((BigDecimal) requireNonNull(row.get(1))).negate()))
                        .toList(),
                report.ranges(),
                report.longestMillis());
    }

    Report query(String sql, @Nullable String tableName) {
        RangedQuery query = RangedQuery.parse(sql);
        return RangeReader.judging("the query", () -> {
            Job job = new Job(query.sql(NO_KEYS), query.summed());
            Table table = table(requireNonNullElse(tableName, query.table()));
            String key = integerKey(table)
                    .orElseThrow(
                            () -> new Refusal(
                                    "The primary key of " + table.name()
                                            + " is not one integer column. Name the table whose keys :from and :to stand for with --table."));
            reader.walk(
                    RangeReader.Keys.of(table.name(), key, KeyRange.ALL),
                    THREADS,
                    range -> job.read(query.sql(range)),
                    job::take);
            return job.report();
        });
    }

    /** A target table may have no key but the customer id. */
    private Report byIds(String select, Table target) {
        String id = Sql.quote(settings.target().id());
        Job job = new Job(select + "FALSE GROUP BY 1", List.of(false, true));
        Stride stride = new Stride();
        List<Object> after = List.of();
        do {
            String rest = after.isEmpty() ? "TRUE" : id + " > ?";
            List<Object> last = reader.jdbc()
                    .query(
                            "SELECT " + id + " FROM " + Sql.quote(target.name()) + " WHERE " + rest + " AND " + id
                                    + " IS NOT NULL ORDER BY 1 LIMIT 1 OFFSET " + stride.rows(),
                            (row, n) -> row.getObject(1),
                            after.toArray());
            Object[] bounds = Stream.concat(after.stream(), last.stream()).toArray();
            job.take(stride.timed(() ->
                    job.read(select + rest + (last.isEmpty() ? "" : " AND " + id + " <= ?") + " GROUP BY 1", bounds)));
            after = last;
        } while (!after.isEmpty() && !Thread.currentThread().isInterrupted());
        if (!after.isEmpty()) {
            throw RangeReader.stopped();
        }
        return job.report();
    }

    private Table table(String name) {
        return Table.inspect(reader.jdbc(), name)
                .orElseThrow(() -> new Refusal("This database has no table " + name
                        + ". Name the table whose keys :from and :to stand for with --table."));
    }

    private static Optional<String> integerKey(Table table) {
        return table.soleKey().filter(Table.Column::isInteger).map(Table.Column::name);
    }

    private final class Job {

        private final List<Column> columns = new ArrayList<>();
        private final Sums sums = new Sums();
        private long ranges;
        private long longest;

        /** Learns the columns from a statement that covers no row. */
        Job(String empty, List<Boolean> summed) {
            reader.jdbc().query(empty, (ResultSetExtractor<List<Column>>) result -> {
                ResultSetMetaData meta = result.getMetaData();
                for (int i = 1; i <= meta.getColumnCount(); i++) {
                    columns.add(new Column(
                            meta.getColumnLabel(i), summed.get(i - 1), TEXT_TYPES.contains(meta.getColumnType(i))));
                }
                return columns;
            });
        }

        Part read(String query, Object... values) {
            String names =
                    IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(Collectors.joining(", "));
            String groups =
                    IntStream.range(0, columns.size()).mapToObj(this::groupOf).collect(Collectors.joining(", "));
            String sql = "WITH custsync_part (" + names + ") AS (" + query + ") SELECT " + names + ", " + groups
                    + " FROM custsync_part LIMIT " + (Sums.MOST_GROUPS + 1);
            long start = System.nanoTime();
            RowMapper<Sums.Line> line = (row, n) -> lineOf(row);
            List<Sums.Line> lines = values.length == 0
                    ? reader.jdbc().query(sql, line)
                    : reader.jdbc().query(sql, line, values);
            return new Part(lines, System.nanoTime() - start);
        }

        /** One range may say "oslo" where another says "Oslo ", and only the column's collation knows if they are one. */
        private String groupOf(int index) {
            Column column = columns.get(index);
            String name = "c" + index;
            if (column.summed()) {
                return "NULL";
            }
            return column.text()
                    ? "HEX(WEIGHT_STRING(IF(%1$s = RTRIM(%1$s), RTRIM(%1$s), %1$s)))".formatted(name)
                    : "HEX(CONCAT(" + name + "))";
        }

        private Sums.Line lineOf(ResultSet row) throws SQLException {
            List<@Nullable String> group = new ArrayList<>();
            List<@Nullable Object> cells = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                cells.add(columns.get(i - 1).summed() ? row.getBigDecimal(i) : row.getString(i));
                group.add(row.getString(columns.size() + i));
            }
            return new Sums.Line(group, cells);
        }

        boolean take(Part part) {
            part.lines().forEach(sums::add);
            ranges++;
            longest = Math.max(longest, part.nanos());
            return true;
        }

        Report report() {
            return new Report(
                    columns.stream().map(Column::label).toList(),
                    sums.rows(),
                    ranges,
                    TimeUnit.NANOSECONDS.toMillis(longest));
        }
    }
}
