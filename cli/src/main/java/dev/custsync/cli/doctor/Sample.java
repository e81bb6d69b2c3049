package dev.custsync.cli.doctor;

import dev.custsync.model.api.Customer;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.SourceSql;
import dev.custsync.runtime.table.Sql;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The rows in scope within short stretches that are spread over the source table's keys.
 *
 * @param statuses rows by status, with NULL counted as 0
 * @param customers the pending ones first
 */
record Sample(Map<Long, Long> statuses, List<Customer> customers) {

    private static final int STRETCHES = 20;
    private static final int ROWS = 1_000;

    private record Row(long status, @Nullable Customer customer) {}

    static Sample of(JdbcTemplate jdbc, SourceSettings source) {
        SourceSql sql = new SourceSql(source);
        String from = " FROM " + sql.table();
        String columns = sql.status() + ", " + sql.id()
                + source.extra().stream().map(name -> ", " + Sql.quote(name)).collect(Collectors.joining());
        List<Row> rows = new ArrayList<>();
        BigInteger first = key(jdbc, "SELECT MIN(" + sql.key() + ")" + from);
        BigInteger last = key(jdbc, "SELECT MAX(" + sql.key() + ")" + from);
        if (first != null && last != null) {
            BigInteger stride = last.subtract(first).divide(BigInteger.valueOf(STRETCHES));
            for (BigInteger start = first; start.compareTo(last) <= 0; ) {
                String onward = from + " WHERE " + sql.key() + " >= " + start;
                BigInteger end = key(
                        jdbc,
                        "SELECT " + sql.key() + onward + " ORDER BY " + sql.key() + " LIMIT " + (ROWS - 1) + ", 1");
                end = end == null ? last : end;
                rows.addAll(jdbc.query(
                        "SELECT " + columns + onward + " AND " + sql.key() + " <= " + end + " AND " + sql.inScope(),
                        (row, n) -> rowOf(row, source.extra())));
                start = end.add(BigInteger.ONE).max(start.add(stride));
            }
        }
        Map<Long, Long> statuses = new TreeMap<>();
        List<Customer> pending = new ArrayList<>();
        List<Customer> done = new ArrayList<>();
        for (Row row : rows) {
            statuses.merge(row.status(), 1L, Long::sum);
            if (row.customer() != null && row.status() == 0) {
                pending.add(row.customer());
            } else if (row.customer() != null
                    && row.status() == source.statuses().done()) {
                done.add(row.customer());
            }
        }
        pending.addAll(done);
        return new Sample(statuses, pending);
    }

    private static @Nullable BigInteger key(JdbcTemplate jdbc, String sql) {
        List<@Nullable BigDecimal> keys = jdbc.queryForList(sql, BigDecimal.class);
        BigDecimal key = keys.isEmpty() ? null : keys.get(0);
        return key == null ? null : key.toBigInteger();
    }

    private static Row rowOf(ResultSet row, List<String> extraColumns) throws SQLException {
        Map<String, String> extra = new HashMap<>();
        for (int i = 0; i < extraColumns.size(); i++) {
            String value = row.getString(3 + i);
            if (value != null) {
                extra.put(extraColumns.get(i), value);
            }
        }
        String id = row.getString(2);
        return new Row(row.getLong(1), id == null || id.isBlank() ? null : new Customer(id, extra));
    }
}
