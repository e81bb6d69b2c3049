package dev.custsync.writer.column;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.table.Table.Column;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns a JSON value other than null into the value of one column. */
@FunctionalInterface
interface Converter {

    @Nullable
    Object convert(JsonNode value) throws UnfitException;

    static Converter of(Column column) {
        return switch (column.dataType()) {
            case "char", "varchar", "tinytext", "text", "mediumtext", "longtext" -> Texts.text(column);
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" -> Texts.text(column);
            case "uuid", "inet4", "inet6" -> Texts::of;
            case "enum" -> Texts.oneOf(column);
            case "set" -> Texts.someOf(column);
            case "json" -> Texts.json(column);
            case "tinyint", "smallint", "mediumint", "int", "bigint", "bit", "year" ->
                blankIsNull(Numbers.integer(column));
            case "decimal" -> blankIsNull(Numbers.decimal(column));
            case "float", "double" -> blankIsNull(Numbers.floating(column));
            case "date" -> blankIsNull(Times::date);
            case "time" -> blankIsNull(Times.time(column));
            case "datetime", "timestamp" -> blankIsNull(Times.dateTime(column));
            default ->
                throw new SetupException(
                        "custsync cannot fill the column " + column.name() + " of type " + column.dataType()
                                + ". Remove it from custsync.target.columns, or use a text or JSON column.");
        };
    }

    /** APIs write "no number" and "no date" as empty text. */
    private static Converter blankIsNull(Converter converter) {
        return value -> value.isString() && value.stringValue().isBlank() ? null : converter.convert(value);
    }
}
