package dev.custsync.runtime.table;

import static dev.custsync.runtime.settings.TargetSettings.REQUESTED_AT;

import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.SchemaPlan.Step;
import dev.custsync.runtime.table.Table.Column;
import dev.custsync.runtime.table.Table.Index;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What the target table must be like. */
record TargetRules(TargetSettings settings) {

    /** The longest utf8mb4 text that InnoDB indexes in full. */
    private static final int LONGEST_ID = 768;

    Step creation(Optional<Column> sourceId) {
        long length = Math.min(
                LONGEST_ID, Math.max(64, sourceId.map(Column::maxCharacters).orElse(0L)));
        String key = isMapped("id") || settings.id().equalsIgnoreCase("id") ? "row_id" : "id";
        Map<String, String> columns = new LinkedHashMap<>();
        columns.put(key, "BIGINT NOT NULL AUTO_INCREMENT");
        columns.put(
                settings.id(),
                sourceId.filter(Column::isInteger)
                                .map(Column::columnType)
                                .orElse("VARCHAR(" + length + ") " + Ddl.EXACT_TEXT)
                        + " NOT NULL");
        columns.putAll(written());
        return Ddl.create(settings.table(), columns, "PRIMARY KEY (" + Sql.quote(key) + ")", uniqueKey());
    }

    List<Step> additions(Table table) {
        List<Step> steps = new ArrayList<>();
        // Apart from the key, since columns alone are added in an instant.
        Ddl.addColumns(table, written()).ifPresent(steps::add);
        if (table.column(settings.id()).isPresent() && !table.isUnique(settings.id())) {
            steps.add(Ddl.alter(table, "unique key on " + settings.id(), "ADD " + uniqueKey()));
        }
        return steps;
    }

    List<String> obstacles(Table table) {
        List<String> obstacles = new ArrayList<>();
        String alter = "ALTER TABLE " + Sql.quote(table.name());
        Ddl.notTransactional(table, "target.table").ifPresent(obstacles::add);
        Optional<String> noId = Ddl.noSuchColumn(table, settings.id(), "target.id");
        if (noId.isPresent()) {
            obstacles.add(noId.get());
            return obstacles;
        }
        for (Column column : table.columns()) {
            String name = table.name() + "." + column.name();
            if (column.name().equalsIgnoreCase(settings.id())) {
                if (!table.isUnique(column.name()) && column.dataType().matches(".*(text|blob|json)")) {
                    obstacles.add(name + " is " + column.columnType() + ", which no key covers in full. Change it: "
                            + alter + " MODIFY " + Sql.quote(column.name()) + " VARCHAR(255) NOT NULL;");
                }
            } else if (column.name().equalsIgnoreCase(REQUESTED_AT)) {
                if (!column.dataType().equals("datetime")
                        || column.fractionalDigits() != 6
                        || column.extra().contains("on update")) {
                    obstacles.add(name + " is not the DATETIME(6) NULL that custsync keeps there. Rename it if it is"
                            + " yours, or change it: " + alter + " MODIFY " + REQUESTED_AT + " DATETIME(6) NULL;");
                }
            } else if (isMapped(column.name())) {
                if (column.isGenerated() || column.isAutoIncrement()) {
                    obstacles.add(name + " is filled by the database. Remove it from custsync.target.columns.");
                }
            } else if (needsValue(column)) {
                obstacles.add(name + " is NOT NULL without a default, and nothing fills it. Add it to"
                        + " custsync.target.columns, or give it a default.");
            }
        }
        // The primary key is tried first, so an upsert that gives it always lands on the right row.
        boolean addressable = table.soleKey()
                .filter(key -> key.isAutoIncrement() || key.name().equalsIgnoreCase(settings.id()))
                .isPresent();
        table.indexes().stream()
                .filter(index -> !addressable && mergesCustomers(index))
                .forEach(index -> obstacles.add("Two customers can collide in the unique key " + index.name() + " of "
                        + table.name() + ", and one would overwrite the other. Drop it or make it a plain index: "
                        + alter + " DROP INDEX " + Sql.quote(index.name()) + ";"));
        return obstacles;
    }

    /** An upsert updates whichever row it collides with, in any unique key. */
    private boolean mergesCustomers(Index index) {
        boolean hasId = index.columns().stream().anyMatch(settings.id()::equalsIgnoreCase);
        return index.unique()
                && (hasId ? index.partial() : index.columns().stream().anyMatch(this::isMapped));
    }

    /** The writer fills the two times where the table does not. */
    private static boolean needsValue(Column column) {
        boolean isTime = Ddl.TIMES.containsKey(column.name().toLowerCase(Locale.ROOT))
                && column.dataType().matches("datetime|timestamp");
        return !column.nullable()
                && column.defaultValue() == null
                && !column.isAutoIncrement()
                && !column.isGenerated()
                && !isTime;
    }

    private Map<String, String> written() {
        Map<String, String> columns = new LinkedHashMap<>();
        settings.columns().forEach((name, pointer) -> columns.put(name, typeOf(name, pointer) + " NULL"));
        columns.put(REQUESTED_AT, "DATETIME(6) NULL");
        return columns;
    }

    /** Nothing is known about a column of the user's own, so it gets the type that refuses least. */
    private static String typeOf(String column, String pointer) {
        if (pointer.isEmpty()) {
            return "JSON";
        }
        return switch (column) {
            case "age" -> "INT";
            case "city", "name", "tel" -> "VARCHAR(255) CHARACTER SET utf8mb4";
            default -> "TEXT CHARACTER SET utf8mb4";
        };
    }

    private String uniqueKey() {
        return "UNIQUE KEY custsync_customer (" + Sql.quote(settings.id()) + ")";
    }

    private boolean isMapped(String column) {
        return settings.columns().keySet().stream().anyMatch(column::equalsIgnoreCase);
    }
}
