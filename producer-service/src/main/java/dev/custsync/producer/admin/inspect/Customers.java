package dev.custsync.producer.admin.inspect;

import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.SourceSql;
import dev.custsync.runtime.table.Sql;
import dev.custsync.runtime.table.Table;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds one customer in the user's tables. Ids are compared exactly, whatever the columns' collation merges. */
public final class Customers {

    /** {@code openapi.yaml} describes each field. */
    public record Standing(
            String id, List<SourceRow> rows, @Nullable Map<String, @Nullable String> details) {}

    /** One source row, and why it was missed or waits. */
    public record SourceRow(
            String key, String status, @Nullable String note) {}

    private static final int LONGEST_ID = 255;
    private static final int MOST_ROWS = 100;
    private static final int THREADS = 2;

    private record Found(BigInteger key, String id, long status, boolean inScope) {}

    private final Settings settings;
    private final RangeReader reader;
    private final StateStore states;
    private final SourceSql source;

    Customers(Settings settings, RangeReader reader, StateStore states) {
        this.settings = settings;
        this.reader = reader;
        this.states = states;
        this.source = new SourceSql(settings.source());
    }

    Standing show(String id) {
        if (id.isEmpty() || id.length() > LONGEST_ID) {
            throw new Refusal("A customer id has from 1 to " + LONGEST_ID + " characters.");
        }
        return RangeReader.judging("this id", () -> {
            BigInteger floor = states.read().floor();
            List<SourceRow> rows = sourceRows(id).stream()
                    .sorted(Comparator.comparing(Found::key))
                    .map(row -> new SourceRow(row.key().toString(), statusOf(row), note(row, floor)))
                    .toList();
            return new Standing(id, rows, details(id));
        });
    }

    private List<Found> sourceRows(String id) {
        boolean indexed = Table.inspect(reader.jdbc(), settings.source().table()).stream()
                .flatMap(table -> table.indexes().stream())
                .anyMatch(index -> index.columns()
                        .get(0)
                        .equalsIgnoreCase(settings.source().id()));
        if (indexed) {
            return select(" FROM " + source.table() + " WHERE TRUE", id);
        }
        RangeReader.Keys keys =
                RangeReader.Keys.of(settings.source().table(), settings.source().key(), KeyRange.ALL);
        List<Found> rows = new ArrayList<>();
        reader.walk(keys, THREADS, range -> select(keys.fromWithin(range), id), found -> {
            rows.addAll(found);
            return rows.size() < MOST_ROWS;
        });
        return rows;
    }

    private List<Found> select(String from, String id) {
        return reader.jdbc()
                .query(
                        "SELECT " + source.key() + ", " + source.id() + ", " + source.status() + ", " + source.inScope()
                                + " IS TRUE" + from + " AND " + isExactly(source.id()) + " LIMIT " + MOST_ROWS,
                        (row, n) -> new Found(
                                row.getBigDecimal(1).toBigInteger(),
                                row.getString(2),
                                row.getLong(3),
                                row.getBoolean(4)),
                        id,
                        id);
    }

    /** A condition that takes the id twice: once for the index, and once to compare its bytes. */
    static String isExactly(String column) {
        return column + " = ? AND CAST(CONVERT(" + column
                + " USING utf8mb4) AS BINARY) = CAST(CONVERT(? USING utf8mb4) AS BINARY)";
    }

    private @Nullable Map<String, @Nullable String> details(String id) {
        TargetSettings target = settings.target();
        List<Map<String, @Nullable String>> rows = reader.jdbc()
                .query(
                        "SELECT * FROM " + Sql.quote(target.table()) + " WHERE " + isExactly(Sql.quote(target.id())),
                        (row, n) -> columnsOf(row),
                        id,
                        id);
        return rows.isEmpty() ? null : rows.get(0);
    }

    private static Map<String, @Nullable String> columnsOf(ResultSet row) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        Map<String, @Nullable String> values = new LinkedHashMap<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            values.put(columns.getColumnLabel(i), row.getString(i));
        }
        return values;
    }

    private String statusOf(Found row) {
        SourceSettings.Statuses statuses = settings.source().statuses();
        return Map.of(
                        0L,
                        "pending",
                        (long) statuses.done(),
                        "done",
                        (long) statuses.notFound(),
                        "not-found",
                        (long) statuses.failed(),
                        "failed")
                .getOrDefault(row.status(), "other");
    }

    private @Nullable String note(Found row, BigInteger floor) {
        String ofRow = " WHERE name = ? AND row_key = " + row.key();
        List<String> notes = new ArrayList<>();
        if (!row.inScope()) {
            notes.add("it is outside source.where, so it is never touched");
        } else if (row.status() == 0 && row.key().compareTo(floor) <= 0) {
            notes.add("only a backfill takes it");
        }
        if (row.status() != 0) {
            notes.addAll(reader.jdbc()
                    .query(
                            "SELECT reason FROM custsync_misses" + ofRow,
                            (miss, n) -> miss.getString(1),
                            settings.name()));
        }
        notes.addAll(reader.jdbc()
                .query(
                        "SELECT due FROM custsync_held" + ofRow,
                        (held, n) -> held.getBoolean(1)
                                ? "the writer has its answer, and keeps trying to store it"
                                : "its answer is kept, so a retry needs no call",
                        settings.name()));
        return notes.isEmpty() ? null : String.join("; ", notes);
    }
}
