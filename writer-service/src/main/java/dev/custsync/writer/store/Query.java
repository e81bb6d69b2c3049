package dev.custsync.writer.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A statement on the user's tables. Text is always a parameter; numbers are written out, which costs less. */
final class Query {

    private final StringBuilder sql = new StringBuilder();
    private final List<String> texts = new ArrayList<>();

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
        } else {
            sql.append('?');
            texts.add(value.toString());
        }
        return this;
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

    List<String> texts() {
        return texts;
    }
}
