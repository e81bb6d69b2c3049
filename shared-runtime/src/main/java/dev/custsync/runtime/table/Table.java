package dev.custsync.runtime.table;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** A table of the connection's database, as {@code information_schema} describes it. */
public record Table(String name, String engine, List<Column> columns, List<Index> indexes) {

    /**
     * One column.
     *
     * @param dataType such as {@code int}
     * @param columnType such as {@code int unsigned}
     * @param extra such as {@code auto_increment}
     */
    public record Column(
            String name,
            String dataType,
            String columnType,
            boolean nullable,
            @Nullable String defaultValue,
            String extra,
            long maxCharacters,
            long maxBytes,
            int precision,
            int scale,
            int fractionalDigits,
            @Nullable String characterSet,
            @Nullable String collation) {

        public boolean isInteger() {
            return Set.of("tinyint", "smallint", "mediumint", "int", "bigint").contains(dataType);
        }

        public boolean isGenerated() {
            return extra.contains("virtual generated") || extra.contains("stored generated");
        }

        public boolean isText() {
            return dataType.endsWith("char") || dataType.endsWith("text");
        }

        public boolean isAutoIncrement() {
            return extra.contains("auto_increment");
        }
    }

    /** One index; {@code partial} if it covers only a prefix of a column, or an expression. */
    public record Index(String name, boolean unique, boolean partial, List<String> columns) {}

    public Optional<Column> column(String name) {
        return columns.stream()
                .filter(column -> column.name().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The primary key, if it is one column. */
    public Optional<Column> soleKey() {
        return indexes.stream()
                .filter(index ->
                        index.name().equals("PRIMARY") && index.columns().size() == 1)
                .findFirst()
                .flatMap(index -> column(index.columns().get(0)));
    }

    /** Whether a unique key covers this column alone, and all of it. */
    public boolean isUnique(String column) {
        return indexes.stream()
                .anyMatch(index -> index.unique()
                        && !index.partial()
                        && index.columns().size() == 1
                        && index.columns().get(0).equalsIgnoreCase(column));
    }

    public static Optional<Table> inspect(JdbcTemplate jdbc, String name) {
        String ofTable = " WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = ?";
        List<String> engines = jdbc.query(
                "SELECT COALESCE(ENGINE, 'VIEW') FROM information_schema.TABLES" + ofTable,
                (row, n) -> row.getString(1),
                name);
        if (engines.isEmpty()) {
            return Optional.empty();
        }
        Set<String> json = jsonChecks(jdbc, name);
        List<Column> columns = jdbc.query(
                "SELECT * FROM information_schema.COLUMNS" + ofTable + " ORDER BY ORDINAL_POSITION",
                (row, n) -> columnOf(row, json),
                name);
        Map<String, Index> indexes = new LinkedHashMap<>();
        jdbc.query(
                        "SELECT * FROM information_schema.STATISTICS" + ofTable + " ORDER BY INDEX_NAME, SEQ_IN_INDEX",
                        (row, n) -> indexPartOf(row),
                        name)
                .forEach(part -> indexes.merge(part.name(), part, Table::joined));
        return Optional.of(new Table(name, engines.get(0), columns, List.copyOf(indexes.values())));
    }

    /** MariaDB has no JSON type: it makes such a column {@code longtext}, with a check. */
    private static Set<String> jsonChecks(JdbcTemplate jdbc, String table) {
        if (!Boolean.TRUE.equals(jdbc.queryForObject("SELECT VERSION() LIKE '%MariaDB%'", Boolean.class))) {
            return Set.of();
        }
        return Set.copyOf(jdbc.query(
                "SELECT CHECK_CLAUSE FROM information_schema.CHECK_CONSTRAINTS"
                        + " WHERE CONSTRAINT_SCHEMA = DATABASE() AND TABLE_NAME = ?",
                (row, n) -> row.getString(1),
                table));
    }

    private static Column columnOf(ResultSet row, Set<String> checks) throws SQLException {
        String type = row.getString("DATA_TYPE").toLowerCase(Locale.ROOT);
        boolean json = type.equals("longtext")
                && checks.contains("json_valid(" + Sql.quote(row.getString("COLUMN_NAME")) + ")");
        String defaultValue = row.getString("COLUMN_DEFAULT");
        return new Column(
                row.getString("COLUMN_NAME"),
                json ? "json" : type,
                row.getString("COLUMN_TYPE"),
                "YES".equals(row.getString("IS_NULLABLE")),
                // MariaDB spells "no default" as the word.
                "NULL".equals(defaultValue) ? null : defaultValue,
                requireNonNullElse(row.getString("EXTRA"), "").toLowerCase(Locale.ROOT),
                row.getLong("CHARACTER_MAXIMUM_LENGTH"),
                row.getLong("CHARACTER_OCTET_LENGTH"),
                row.getInt("NUMERIC_PRECISION"),
                row.getInt("NUMERIC_SCALE"),
                row.getInt("DATETIME_PRECISION"),
                row.getString("CHARACTER_SET_NAME"),
                row.getString("COLLATION_NAME"));
    }

    private static Index indexPartOf(ResultSet row) throws SQLException {
        String column = row.getString("COLUMN_NAME");
        return new Index(
                row.getString("INDEX_NAME"),
                row.getInt("NON_UNIQUE") == 0,
                column == null || row.getObject("SUB_PART") != null,
                List.of(requireNonNullElse(column, "")));
    }

    private static Index joined(Index first, Index next) {
        return new Index(
                first.name(),
                first.unique(),
                first.partial() || next.partial(),
                Stream.concat(first.columns().stream(), next.columns().stream()).toList());
    }
}
