package dev.custsync.writer.store;

import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A statement on the user's tables, with its values written out: binding thousands of parameters costs the driver more
 * than everything else that the writer does. Text that is not plain goes in hexadecimal, so nothing needs escaping,
 * whatever the connection's character set and the server's mode.
 */
final class Query {

    private static final HexFormat HEX = HexFormat.of();

    private final StringBuilder sql = new StringBuilder();

    Query(String start) {
        sql.append(start);
    }

    Query sql(String more) {
        sql.append(more);
        return this;
    }

    Query value(@Nullable Object value) {
        if (value == null) {
            sql.append("NULL");
        } else if (value instanceof Number) {
            sql.append(value);
        } else if (isPlain(value.toString())) {
            sql.append('\'').append(value).append('\'');
        } else {
            sql.append("_utf8mb4 X'")
                    .append(HEX.formatHex(value.toString().getBytes(StandardCharsets.UTF_8)))
                    .append('\'');
        }
        return this;
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean plain =
                    (c >= '+' && c <= ':') || (c >= '@' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == ' ' || c == '_';
            if (!plain) {
                return false;
            }
        }
        return true;
    }

    /** Lets {@code writer} write each element, with commas in between. */
    <T> Query each(Collection<T> elements, Consumer<T> writer) {
        String separator = "";
        for (T element : elements) {
            sql.append(separator);
            writer.accept(element);
            separator = ",";
        }
        return this;
    }

    Query in(Collection<?> values) {
        return sql(" IN (").each(values, this::value).sql(")");
    }

    String sql() {
        return sql.toString();
    }
}
