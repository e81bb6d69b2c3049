package dev.custsync.runtime.table;

import dev.custsync.runtime.table.SchemaPlan.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the source and the target table have in common. */
final class Ddl {

    /** A binary collation keeps apart ids that differ by case or accent. */
    static final String EXACT_TEXT = "CHARACTER SET utf8mb4 COLLATE utf8mb4_bin";

    static final Map<String, String> TIMES = Map.of(
            "input_time", "DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP",
            "update_time", "DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP");

    private Ddl() {}

    /** A table with these columns, then the two times, then the keys. */
    static Step create(String table, Map<String, String> columns, String... keys) {
        List<String> lines = new ArrayList<>();
        columns.forEach((name, type) -> lines.add(Sql.quote(name) + " " + type));
        TIMES.keySet().stream()
                .sorted()
                .filter(name -> columns.keySet().stream().noneMatch(name::equalsIgnoreCase))
                .forEach(name -> lines.add(Sql.quote(name) + " " + TIMES.get(name)));
        lines.addAll(List.of(keys));
        return new Step(
                "there is no table " + table,
                "CREATE TABLE " + Sql.quote(table) + " (\n  " + String.join(",\n  ", lines)
                        + "\n) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4");
    }

    /** One step for all of these columns that the table lacks. */
    static Optional<Step> addColumns(Table table, Map<String, String> columns) {
        List<String> lacking = columns.keySet().stream()
                .filter(name -> table.column(name).isEmpty())
                .toList();
        List<String> clauses = lacking.stream()
                .map(name -> "ADD COLUMN " + Sql.quote(name) + " " + columns.get(name))
                .toList();
        return lacking.isEmpty()
                ? Optional.empty()
                : Optional.of(alter(table, "column " + String.join(", ", lacking), String.join(", ", clauses)));
    }

    /** With LOCK = NONE the server refuses a change that it cannot make while others read and write. */
    static Step alter(Table table, String lacking, String clauses) {
        return new Step(
                table.name() + " has no " + lacking,
                "ALTER TABLE " + Sql.quote(table.name()) + " " + clauses + ", LOCK = NONE");
    }

    static Optional<String> notTransactional(Table table, String setting) {
        if (table.engine().equals("VIEW")) {
            return Optional.of(table.name() + " is a view. Name a table in custsync." + setting + ".");
        }
        return table.engine().equalsIgnoreCase("InnoDB")
                ? Optional.empty()
                : Optional.of(table.name() + " uses the " + table.engine()
                        + " engine, and custsync needs InnoDB's transactions. Convert it: ALTER TABLE "
                        + Sql.quote(table.name()) + " ENGINE = InnoDB;");
    }

    static Optional<String> noSuchColumn(Table table, String column, String setting) {
        List<String> names = table.columns().stream().map(Table.Column::name).toList();
        return table.column(column).isPresent()
                ? Optional.empty()
                : Optional.of(table.name() + " has no column " + column + ". Set custsync." + setting + " to one of "
                        + String.join(", ", names) + ".");
    }
}
