package dev.custsync.runtime.table;

/** Names from the settings, made safe for a statement. */
public final class Sql {

    private Sql() {}

    public static String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }
}
