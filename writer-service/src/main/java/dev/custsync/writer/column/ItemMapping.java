package dev.custsync.writer.column;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.Table.Column;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/**
 * Maps items to the columns of one table. The checks are made here because the server, even in strict mode, rounds
 * numbers and fractions of a second and drops trailing spaces without a word.
 */
public final class ItemMapping {

    private record Field(Column column, JsonPointer pointer, Converter converter) {}

    private final Column idColumn;
    private final Converter idConverter;
    private final List<Field> fields;

    /** Throws {@link SetupException} if a column is missing, or of a type that cannot be filled. */
    public ItemMapping(Table table, TargetSettings target) {
        this.idColumn = column(table, target.id());
        this.idConverter = Converter.of(idColumn);
        this.fields = target.columns().entrySet().stream()
                .map(entry -> {
                    Column column = column(table, entry.getKey());
                    return new Field(column, JsonPointer.compile(entry.getValue()), Converter.of(column));
                })
                .toList();
    }

    private static Column column(Table table, String name) {
        return table.column(name)
                .orElseThrow(() -> new SetupException("The table " + table.name() + " has no column " + name
                        + ". Add it, or correct custsync.target."));
    }

    /** The mapped columns, in the order of their values. */
    public List<Column> columns() {
        return fields.stream().map(Field::column).toList();
    }

    public Column idColumn() {
        return idColumn;
    }

    /** Like {@link #map(JsonNode)}, and the id has to fit its column too. */
    public Mapped map(String id, JsonNode item) {
        try {
            Object stored = idConverter.convert(StringNode.valueOf(id));
            if (stored == null || !stored.toString().equals(id)) {
                throw new UnfitException("the id would not read back as it is written");
            }
        } catch (UnfitException e) {
            return unfit(idColumn, e);
        }
        return map(item);
    }

    public Mapped map(JsonNode item) {
        List<@Nullable Object> values = new ArrayList<>(fields.size());
        boolean matched = false;
        Mapped problem = null;
        for (Field field : fields) {
            JsonNode node = item.at(field.pointer());
            matched |= !node.isMissingNode();
            try {
                values.add(value(field, node));
            } catch (UnfitException e) {
                problem = problem == null ? unfit(field.column(), e) : problem;
            }
        }
        if (!matched) {
            return new Mapped.Unmatched();
        }
        return problem == null ? new Mapped.Values(values) : problem;
    }

    private static @Nullable Object value(Field field, JsonNode node) throws UnfitException {
        Object value =
                node.isMissingNode() || node.isNull() ? null : field.converter().convert(node);
        if (value == null && !field.column().nullable()) {
            throw new UnfitException("no value, and the column is NOT NULL");
        }
        return value;
    }

    private static Mapped unfit(Column column, UnfitException problem) {
        return new Mapped.Unfit("column " + column.name() + ": " + problem.getMessage());
    }
}
