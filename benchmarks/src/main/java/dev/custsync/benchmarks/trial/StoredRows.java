package dev.custsync.benchmarks.trial;

import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.Schema;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Compares every stored row with what the API says about its customer. */
public final class StoredRows {

    private StoredRows() {}

    /** Throws unless at least so many rows are marked, each with the remark and one right detail row, and no more. */
    public static void check(Schema schema, long atLeast) {
        long marked = checkDetails(schema);
        long unstored = schema.count(
                "SELECT COUNT(*) FROM cust_info i LEFT JOIN cust_detail d USING (cust_id)"
                        + " WHERE i.status <> 0 AND NOT (i.status = 1 AND i.remark <=> ? AND d.id IS NOT NULL)",
                Contender.REMARK);
        require(unstored == 0, unstored + " marked rows lack their details, status or remark");
        long done = schema.count("SELECT COUNT(*) FROM cust_info WHERE status = 1");
        require(
                done >= atLeast && done == marked,
                marked + " detail rows for " + done + " marked rows, of " + atLeast + " expected");
    }

    /** Returns the number of detail rows, and throws if one is wrong. */
    public static long checkDetails(Schema schema) {
        try (Connection connection = schema.connect();
                Statement statement = connection.createStatement()) {
            statement.setFetchSize(Integer.MIN_VALUE); // Connector/J's sign for streaming
            ResultSet row = statement.executeQuery("SELECT cust_id, city, name, tel, age FROM cust_detail");
            long count = 0;
            for (; row.next(); count++) {
                SampleCustomer stored = new SampleCustomer(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getInt(5));
                if (!stored.equals(SampleCustomer.of(stored.custId()))) {
                    throw new IllegalStateException("wrong details are stored: " + stored);
                }
            }
            return count;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void require(boolean right, String otherwise) {
        if (!right) {
            throw new IllegalStateException(otherwise);
        }
    }
}
