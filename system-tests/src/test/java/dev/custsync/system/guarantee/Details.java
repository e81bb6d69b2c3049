package dev.custsync.system.guarantee;

import dev.custsync.sandbox.customers.SampleCustomer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Judges cust_detail: guarantees 2, 3 and 4. */
final class Details {

    private Details() {}

    static List<String> missing(Evidence evidence) {
        return evidence.schema()
                .column("SELECT CONCAT('row ', id, ' is done without details') FROM cust_info WHERE status = 1"
                        + " AND (" + evidence.expected().doneBefore + ") IS NOT TRUE"
                        + " AND NOT EXISTS (SELECT 1 FROM cust_detail d WHERE d.cust_id = cust_info.cust_id) LIMIT 10");
    }

    static List<String> doubledOrStale(Evidence evidence) {
        List<String> violations = new ArrayList<>(evidence.schema()
                .column("SELECT CONCAT(cust_id, ' is stored twice') FROM cust_detail GROUP BY cust_id"
                        + " HAVING COUNT(*) > 1 LIMIT 10"));
        violations.addAll(storedRows(
                evidence, stored -> isOf(stored, 0, evidence.expected().oldestGeneration - 1), " is stale"));
        return violations;
    }

    static List<String> wrong(Evidence evidence) {
        return storedRows(
                evidence, stored -> !isOf(stored, 0, evidence.expected().newestGeneration), " is not what the API has");
    }

    private static boolean isOf(SampleCustomer stored, int oldestGeneration, int newestGeneration) {
        return IntStream.rangeClosed(oldestGeneration, newestGeneration)
                .anyMatch(generation -> stored.equals(SampleCustomer.of(stored.custId(), generation)));
    }

    private static List<String> storedRows(Evidence evidence, Predicate<SampleCustomer> offends, String offence) {
        List<String> violations = new ArrayList<>();
        try (Connection connection = evidence.schema().connect();
                Statement statement = connection.createStatement()) {
            // The driver's word for streaming.
            statement.setFetchSize(Integer.MIN_VALUE);
            ResultSet row = statement.executeQuery("SELECT cust_id, city, name, tel, age FROM cust_detail");
            while (row.next() && violations.size() < 10) {
                SampleCustomer stored = new SampleCustomer(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4), row.getInt(5));
                if (offends.test(stored)) {
                    violations.add(stored + offence);
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return violations;
    }
}
