package dev.custsync.runtime.table;

import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.SchemaPlan.Step;
import dev.custsync.runtime.table.Table.Column;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** What the source table must be like. */
record SourceRules(SourceSettings settings) {

    private static final Map<String, Integer> BITS = Map.of("tinyint", 8, "smallint", 16, "mediumint", 24);

    Step creation() {
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put(settings.key(), "BIGINT NOT NULL AUTO_INCREMENT");
        columns.putIfAbsent(settings.id(), "VARCHAR(64) " + Ddl.EXACT_TEXT + " NULL");
        settings.extra().forEach(name -> columns.putIfAbsent(name, "VARCHAR(255) NULL"));
        columns.putAll(written());
        columns.putIfAbsent("remark", "VARCHAR(255) NULL");
        return Ddl.create(settings.table(), columns, "PRIMARY KEY (" + Sql.quote(settings.key()) + ")");
    }

    List<Step> additions(Table table) {
        return Ddl.addColumns(table, written()).stream().toList();
    }

    List<String> obstacles(Table table) {
        List<String> obstacles = new ArrayList<>();
        Ddl.notTransactional(table, "source.table").ifPresent(obstacles::add);
        unusableKey(table).ifPresent(obstacles::add);
        Ddl.noSuchColumn(table, settings.id(), "source.id").ifPresent(obstacles::add);
        settings.extra()
                .forEach(name -> Ddl.noSuchColumn(table, name, "source.extra").ifPresent(obstacles::add));
        table.column(settings.status())
                .filter(column -> column.isGenerated() || !holdsStatuses(column))
                .ifPresent(column -> obstacles.add(table.name() + "." + column.name() + " is " + column.columnType()
                        + ", which cannot take the statuses "
                        + statuses().boxed().toList()
                        + " as integers. Change custsync.source.statuses, or name another column in"
                        + " custsync.source.status: 'custsync init --apply' adds it."));
        Optional.ofNullable(settings.remark())
                .flatMap(table::column)
                .filter(column -> column.isGenerated() || !column.isText())
                .ifPresent(column -> obstacles.add(table.name() + "." + column.name() + " is " + column.columnType()
                        + ", which cannot take a remark. Name a text column in custsync.source.remark, or remove it."));
        return obstacles;
    }

    private Map<String, String> written() {
        Map<String, String> columns = new LinkedHashMap<>();
        boolean small = statuses().allMatch(value -> value == (byte) value);
        columns.put(settings.status(), (small ? "TINYINT" : "INT") + " NULL DEFAULT 0");
        if (settings.remark() != null) {
            columns.put(settings.remark(), "VARCHAR(255) CHARACTER SET utf8mb4 NULL");
        }
        return columns;
    }

    private Optional<String> unusableKey(Table table) {
        Optional<Column> key = table.soleKey().filter(Column::isInteger);
        if (key.isEmpty()) {
            return Optional.of("The primary key of " + table.name() + " is not one integer column, and custsync reads"
                    + " the table in ranges of such a key. Give it one, such as id BIGINT AUTO_INCREMENT PRIMARY KEY,"
                    + " and name that in custsync.source.key.");
        }
        return key.filter(column -> !column.name().equalsIgnoreCase(settings.key()))
                .map(column -> "custsync.source.key is " + settings.key() + ", but the primary key of " + table.name()
                        + " is " + column.name() + ". Set it to " + column.name() + ".");
    }

    private boolean holdsStatuses(Column column) {
        long span = 1L << BITS.getOrDefault(column.dataType(), 32);
        long least = column.columnType().contains("unsigned") ? 0 : -span / 2;
        return column.isInteger() && statuses().allMatch(value -> value >= least && value < least + span);
    }

    private IntStream statuses() {
        SourceSettings.Statuses statuses = settings.statuses();
        return IntStream.of(statuses.done(), statuses.notFound(), statuses.failed());
    }
}
