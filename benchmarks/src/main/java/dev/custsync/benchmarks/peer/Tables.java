package dev.custsync.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariDataSource;
import dev.custsync.sandbox.customers.SampleCustomer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.StringJoiner;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The reads and the bulk writes that all peers share. They write the columns that custsync writes. */
final class Tables {

    static final String PENDING = "(status IS NULL OR status = 0)";
    static final RowMapper<Call.Row> ROW = (row, number) -> new Call.Row(row.getLong(1), row.getString(2));

    private static final String UPSERT = """
            INSERT INTO cust_detail (cust_id, city, name, tel, age, requested_at) VALUES %s
            ON DUPLICATE KEY UPDATE city = VALUES(city), name = VALUES(name), tel = VALUES(tel), age = VALUES(age),
              requested_at = VALUES(requested_at)""";

    final HikariDataSource pool = new HikariDataSource();
    final JdbcTemplate jdbc = new JdbcTemplate(pool);
    final JdbcTransactionManager transactions = new JdbcTransactionManager(pool);

    private final String remark;

    Tables(Properties settings, int connections) {
        remark = settings.getProperty("remark");
        pool.setJdbcUrl(settings.getProperty("url"));
        pool.setUsername(settings.getProperty("username"));
        pool.setPassword(settings.getProperty("password"));
        pool.setMaximumPoolSize(connections);
        pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    }

    long highestKey() {
        return requireNonNull(jdbc.queryForObject("SELECT MAX(id) FROM cust_info", Long.class));
    }

    /** One transaction, or part of the caller's: one statement stores the details and one marks their rows. */
    void store(List<? extends Call.Answer> answers) {
        new TransactionTemplate(transactions).executeWithoutResult(transaction -> {
            upsert(answers);
            mark(answers);
        });
    }

    void upsert(List<? extends Call.Answer> answers) {
        List<Object> values = new ArrayList<>();
        for (Call.Answer answer : answers) {
            for (SampleCustomer customer : answer.customers()) {
                Collections.addAll(
                        values, customer.custId(), customer.city(), customer.name(), customer.tel(), customer.age());
            }
        }
        String rows = String.join(",", Collections.nCopies(values.size() / 5, "(?,?,?,?,?,UTC_TIMESTAMP(6))"));
        jdbc.update(UPSERT.formatted(rows), statement -> {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
        });
    }

    private void mark(List<? extends Call.Answer> answers) {
        StringJoiner keys = new StringJoiner(",");
        for (Call.Answer answer : answers) {
            Set<String> found = new HashSet<>();
            answer.customers().forEach(customer -> found.add(customer.custId()));
            for (int i = 0; i < answer.call().ids().size(); i++) {
                if (found.contains(answer.call().ids().get(i))) {
                    keys.add(answer.call().keys().get(i).toString());
                }
            }
        }
        jdbc.update("UPDATE cust_info SET status = 1, remark = ? WHERE id IN (" + keys + ")", remark);
    }
}
