package dev.custsync.system.guarantee;

import dev.custsync.sandbox.database.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Judges guarantee 10 by the server's slow log and the tables' definitions. The services' account may not lock tables,
 * so the server itself refuses that.
 */
public final class Gentleness {

    /** A statement that has read few rows in a second was waiting, for a test's lock or for a busy machine. */
    public static final Map<String, String> SLOW_LOG = Map.of(
            "log_output", "TABLE", "slow_query_log", "ON", "long_query_time", "1", "min_examined_row_limit", "20000");

    private Gentleness() {}

    /** Without the counter, which moves with the rows. */
    public static List<String> definitions(Schema schema) {
        return schema.column("SHOW TABLES LIKE 'cust\\_%'").stream()
                .map(table ->
                        schema.rows("SHOW CREATE TABLE " + table).toString().replaceAll(" AUTO_INCREMENT=\\d+", ""))
                .toList();
    }

    static List<String> offences(Evidence evidence) {
        List<String> violations = new ArrayList<>(evidence.schema()
                .column(
                        "SELECT CONCAT(query_time, ' ', LEFT(CONVERT(sql_text USING utf8mb4), 200)) FROM mysql.slow_log"
                                + " WHERE LOCATE(?, user_host) > 0 AND sql_text NOT LIKE 'Binlog%'",
                        "[" + evidence.account() + "]"));
        List<String> now = definitions(evidence.schema());
        if (!now.equals(evidence.definitions())) {
            violations.add("the tables have changed to " + now);
        }
        return violations;
    }
}
