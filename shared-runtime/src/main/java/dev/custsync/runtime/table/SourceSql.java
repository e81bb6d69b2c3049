package dev.custsync.runtime.table;

import dev.custsync.runtime.settings.SourceSettings;
import org.jspecify.annotations.Nullable;

/** The parts of a statement that the source settings decide, with every name quoted. */
public record SourceSql(SourceSettings settings) {

    public String table() {
        return Sql.quote(settings.table());
    }

    public String key() {
        return Sql.quote(settings.key());
    }

    public String id() {
        return Sql.quote(settings.id());
    }

    public String status() {
        return Sql.quote(settings.status());
    }

    public String isPending() {
        return "(" + status() + " = 0 OR " + status() + " IS NULL)";
    }

    /** True for the rows that {@code source.where} lets custsync touch. */
    public String inScope() {
        return condition(settings.where());
    }

    /** A user's condition. The line break ends any comment in it. */
    public static String condition(@Nullable String where) {
        return where == null ? "TRUE" : "(" + where + "\n)";
    }
}
