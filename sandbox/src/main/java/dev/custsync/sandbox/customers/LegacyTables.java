package dev.custsync.sandbox.customers;

import dev.custsync.sandbox.database.Schema;
import java.util.Collections;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The two tables as a hand-written job leaves them: no index but the primary keys, and NULL or 0 for pending. */
public final class LegacyTables {
    private static final int ROWS_PER_STATEMENT = 100_000;
    private static final String DIGITS = IntStream.range(0, 10)
            .mapToObj(digit -> "SELECT " + digit + " AS d")
            .collect(Collectors.joining(" UNION ALL ", "(", ")"));

    private static final String TABLE = """
            CREATE TABLE IF NOT EXISTS %s (
              id INT NOT NULL AUTO_INCREMENT PRIMARY KEY,
              %s,
              input_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
              update_time DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP ON UPDATE CURRENT_TIMESTAMP
            ) DEFAULT CHARSET = utf8mb4""";

    private LegacyTables() {}

    /** Creates {@code cust_info} and {@code cust_detail} where they are absent. */
    public static Schema create(Schema schema) {
        createTable(schema, "cust_info", "cust_id VARCHAR(32), status TINYINT DEFAULT 0, remark VARCHAR(64)");
        createTable(
                schema,
                "cust_detail",
                "cust_id VARCHAR(32) NOT NULL, city VARCHAR(32), name VARCHAR(32), tel VARCHAR(20), age INT");
        return schema;
    }

    private static void createTable(Schema schema, String name, String columns) {
        schema.execute(TABLE.formatted(name, columns));
    }

    /** Creates the tables where they are absent, and adds sample customers until the highest key is {@code rows}. */
    public static Schema create(Schema schema, long rows) {
        create(schema);
        addCustomers(schema, rows - highestKey(schema));
        return schema;
    }

    /**
     * Adds pending customers after the highest key. Row n gets {@link SampleCustomer#id(long) id(n)}, and every third
     * row has a NULL status. Not for use while another connection inserts: {@link #insert} is.
     */
    public static void addCustomers(Schema schema, long count) {
        long first = highestKey(schema) + 1;
        for (long done = 0; done < count; done += ROWS_PER_STATEMENT) {
            long rows = Math.min(ROWS_PER_STATEMENT, count - done);
            schema.execute(
                    "INSERT INTO cust_info (id, cust_id, status)"
                            + " SELECT n, CONCAT('C', LPAD(n, GREATEST(7, LENGTH(n)), '0')), IF(n % 3 = 0, NULL, 0)"
                            + " FROM (" + numbers(first + done, rows) + ") numbers WHERE n < ? ORDER BY n",
                    first + done + rows);
        }
    }

    /** Inserts pending customers with these ids in one transaction, as an application would. */
    public static void insert(Schema schema, @Nullable String... ids) {
        schema.execute(
                "INSERT INTO cust_info (cust_id) VALUES " + String.join(", ", Collections.nCopies(ids.length, "(?)")),
                (Object[]) ids);
    }

    private static long highestKey(Schema schema) {
        return schema.count("SELECT MAX(id) FROM cust_info");
    }

    /** A query for at least {@code count} consecutive numbers. Unlike recursion, it meets no server's depth limit. */
    private static String numbers(long first, long count) {
        StringJoiner sum = new StringJoiner(" + ").add(Long.toString(first));
        StringJoiner tables = new StringJoiner(", ");
        for (long place = 1; place == 1 || place < count; place *= 10) {
            sum.add(place + " * t" + place + ".d");
            tables.add(DIGITS + " t" + place);
        }
        return "SELECT " + sum + " AS n FROM " + tables;
    }
}
