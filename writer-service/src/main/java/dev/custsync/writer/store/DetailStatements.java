package dev.custsync.writer.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.Sql;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.Table.Column;
import dev.custsync.writer.column.ItemMapping;
import dev.custsync.writer.store.Plan.Write;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds the statements on the target table. */
final class DetailStatements {

    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS");
    private static final String STAMP = Sql.quote(TargetSettings.REQUESTED_AT);

    private final Layouts.Shape shape;
    private final Column idColumn;
    private final String table;
    private final String id;
    private final String index;
    private final @Nullable String serial;
    private final List<String> filled;
    private final List<Column> clocks;
    private final Optional<Column> touched;

    DetailStatements(Layouts.Shape shape, ItemMapping mapping) {
        Table target = shape.target();
        this.shape = shape;
        this.idColumn = mapping.idColumn();
        this.table = Sql.quote(target.name());
        this.id = Sql.quote(idColumn.name());
        this.index = target.indexes().stream()
                .filter(Table.Index::unique)
                .filter(unique -> !unique.partial() && unique.columns().equals(List.of(idColumn.name())))
                .map(unique -> " FORCE INDEX (" + Sql.quote(unique.name()) + ")")
                .findFirst()
                .orElseThrow();
        this.serial = target.columns().stream()
                .filter(column -> column.isAutoIncrement() && !column.equals(idColumn))
                .map(column -> Sql.quote(column.name()))
                .findFirst()
                .orElse(null);
        this.filled = Stream.concat(
                        mapping.columns().stream().map(column -> Sql.quote(column.name())), Stream.of(STAMP))
                .toList();
        List<Column> times = Stream.of("input_time", "update_time")
                .flatMap(name -> target.column(name).stream())
                .filter(column -> Set.of("datetime", "timestamp").contains(column.dataType()))
                .filter(column -> !mapping.columns().contains(column))
                .toList();
        this.clocks = times.stream()
                .filter(column -> !String.valueOf(column.defaultValue()).matches("(?i)current_timestamp.*"))
                .toList();
        this.touched = times.stream()
                .filter(column -> column.name().equalsIgnoreCase("update_time"))
                .filter(column -> !column.extra().contains("on update"))
                .findFirst();
    }

    /** Locks the rows that the collation takes for these ids, which may be other customers'. */
    List<Query> lock(List<String> ids) {
        return shape.pieces().of(ids, Pieces::bytesOf).stream()
                .map(piece -> new Query("SELECT " + (idColumn.isInteger() ? id + " + 0" : id) + " AS customer, "
                                + "COALESCE(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', " + STAMP + "), " + Long.MIN_VALUE
                                + ") AS stamp, " + (serial == null ? "NULL" : serial) + " AS serial_number FROM "
                                + table + index + " WHERE " + id)
                        .in(piece.stream().map(this::idValue).toList())
                        .sql(" FOR UPDATE NOWAIT"))
                .toList();
    }

    /** A plain insert, so that it can never land on the row of an id that the collation takes for the same. */
    List<Query> insert(List<Write> writes) {
        return shape.pieces().of(writes, DetailStatements::bytes).stream()
                .map(piece -> rows(piece, false))
                .toList();
    }

    /** Only for rows that this transaction has locked and compared. */
    List<Query> update(List<Write> writes) {
        List<String> assignments = new ArrayList<>();
        touched.ifPresent(column -> assignments.add(Sql.quote(column.name()) + " = IF("
                + filled.stream()
                        .map(name -> "CAST(" + name + " AS BINARY) <=> CAST(VALUES(" + name + ") AS BINARY)")
                        .collect(joining(" AND "))
                + ", " + Sql.quote(column.name()) + ", " + now(column) + ")"));
        filled.forEach(name -> assignments.add(name + " = VALUES(" + name + ")"));
        return shape.pieces().of(writes, DetailStatements::bytes).stream()
                .map(piece ->
                        rows(piece, serial != null).sql(" ON DUPLICATE KEY UPDATE " + String.join(", ", assignments)))
                .toList();
    }

    /** Counts the ids of a subquery that have no details with this stamp or a later one. */
    Query countOlder(String ids, long stamp) {
        String comparable = idColumn.collation() == null
                ? "s.customer"
                : "CONVERT(s.customer USING " + idColumn.characterSet() + ") COLLATE " + idColumn.collation();
        return new Query("SELECT COUNT(*) FROM (" + ids + ") AS s LEFT JOIN " + table + " AS d" + index + " ON d." + id
                + " = " + comparable + " AND d." + STAMP + " >= '" + utc(stamp) + "' WHERE d." + id + " IS NULL");
    }

    /** Giving a row its own auto-increment value keeps the upsert from drawing a new one. */
    private Query rows(List<Write> writes, boolean withSerial) {
        Query query = new Query("INSERT INTO " + table + " (" + (withSerial ? serial + "," : "") + id + ","
                + String.join(",", filled)
                + clocks.stream().map(column -> "," + Sql.quote(column.name())).collect(joining()) + ") VALUES ");
        String end = clocks.stream().map(column -> "," + now(column)).collect(joining()) + ")";
        Map<Long, String> stamps = new HashMap<>();
        return query.each(writes, write -> {
            query.sql("(");
            if (withSerial) {
                query.value(requireNonNull(write.serial())).sql(",");
            }
            query.value(idValue(write.id())).sql(",");
            write.values().forEach(value -> value(query, value).sql(","));
            query.value(stamps.computeIfAbsent(write.stamp(), DetailStatements::utc))
                    .sql(end);
        });
    }

    private Query value(Query query, @Nullable Object value) {
        if (!(value instanceof Instant instant)) {
            return query.value(value);
        }
        long micros = ChronoUnit.MICROS.between(Instant.EPOCH, instant);
        if (!shape.mariaDb()) {
            return query.sql("'" + utc(micros) + "+00:00'");
        }
        // MariaDB goes through the session's local time. In the hour that repeats in autumn that may be another
        // instant, and then the server is given a value that it refuses.
        String seconds = BigDecimal.valueOf(micros, 6).toPlainString();
        String local = "CAST(FROM_UNIXTIME(" + seconds + ") AS CHAR)";
        return query.sql("IF(UNIX_TIMESTAMP(" + local + ") = " + seconds + ", " + local + ", 'ambiguous')");
    }

    private Object idValue(String customer) {
        return idColumn.isInteger() ? new BigInteger(customer) : customer;
    }

    private static String now(Column column) {
        return "NOW(" + column.fractionalDigits() + ")";
    }

    private static String utc(long micros) {
        return MICROS.format(LocalDateTime.ofInstant(Instant.EPOCH.plus(micros, ChronoUnit.MICROS), ZoneOffset.UTC));
    }

    private static long bytes(Write write) {
        long bytes = 80 + Pieces.bytesOf(write.id());
        for (Object value : write.values()) {
            bytes += Pieces.bytesOf(value);
        }
        return bytes;
    }
}
