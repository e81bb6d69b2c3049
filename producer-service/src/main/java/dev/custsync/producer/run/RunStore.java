package dev.custsync.producer.run;

import static java.util.Objects.requireNonNull;

import dev.custsync.producer.scan.KeyRange;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ArgumentPreparedStatementSetter;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.GeneratedKeyHolder;

/** Reads and changes this installation's rows of {@code custsync_runs}. A run that has ended never changes again. */
public final class RunStore {

    private static final String ACTIVE = "state IN ('RUNNING', 'DRAINING')";
    private static final int SWEEPS_KEPT = 50;

    private final JdbcTemplate jdbc;
    private final String name;

    public RunStore(JdbcTemplate jdbc, String name) {
        this.jdbc = jdbc;
        this.name = name;
    }

    /** Returns the new run's id. The leader finds it within a moment. */
    public long add(Run.Order order) {
        @Nullable
        Object[] values = {
            name,
            order.kind().name(),
            new BigDecimal(order.range().after()),
            new BigDecimal(order.range().last()),
            new BigDecimal(order.range().after()),
            order.where(),
            order.limit(),
            order.wholeTable()
        };
        GeneratedKeyHolder id = new GeneratedKeyHolder();
        jdbc.update(
                connection -> {
                    PreparedStatement statement = connection.prepareStatement(
                            "INSERT INTO custsync_runs (name, kind, after_key, last_key, cursor_key, row_filter, row_limit,"
                                    + " whole_table, state, created_at)"
                                    + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'RUNNING', UTC_TIMESTAMP(3))",
                            Statement.RETURN_GENERATED_KEYS);
                    new ArgumentPreparedStatementSetter(values).setValues(statement);
                    return statement;
                },
                id);
        return requireNonNull(id.getKey()).longValue();
    }

    /** In the order in which they get their turn. */
    public List<Run> active() {
        return select(ACTIVE).stream().sorted(Run.PRECEDENCE).toList();
    }

    /** The newest first. */
    public List<Run> latest(int count) {
        return select("TRUE ORDER BY id DESC LIMIT " + count);
    }

    public Optional<Run> find(long id) {
        return select("id = " + id).stream().findFirst();
    }

    /** Those whose requests may still lie in the topic. */
    public Set<Long> recentlyCancelled() {
        return select("state = 'CANCELLED' AND ended_at > UTC_TIMESTAMP() - INTERVAL 7 DAY").stream()
                .map(Run::id)
                .collect(Collectors.toSet());
    }

    void advance(long id, BigInteger cursor, long rows) {
        set(id, "cursor_key = ?, requested = requested + ?", new BigDecimal(cursor), rows);
    }

    /** A run that its limit has stopped ends at its cursor. */
    void drain(long id) {
        set(id, "state = 'DRAINING', last_key = cursor_key");
    }

    void repeat(long id) {
        set(id, "state = 'RUNNING', cursor_key = after_key, pass = pass + 1");
    }

    /** Returns whether the run was still active. */
    public boolean end(long id, Run.Status status, @Nullable String problem) {
        return set(id, "state = ?, problem = LEFT(?, 500), ended_at = UTC_TIMESTAMP(3)", status.name(), problem);
    }

    /** Most sweeps find nothing, and there is one a minute. */
    void forgetOldSweeps() {
        List<Run> finished = select("state = 'FINISHED' AND kind IN ('SWEEP', 'RECENT_SWEEP') ORDER BY id DESC");
        for (int i = 0; i < finished.size(); i++) {
            if (finished.get(i).requested() == 0 || i >= SWEEPS_KEPT) {
                jdbc.update(
                        "DELETE FROM custsync_runs WHERE id = ?",
                        finished.get(i).id());
            }
        }
    }

    private boolean set(long id, String assignments, @Nullable Object... values) {
        return jdbc.update("UPDATE custsync_runs SET " + assignments + " WHERE id = " + id + " AND " + ACTIVE, values)
                > 0;
    }

    private List<Run> select(String condition) {
        return jdbc.query("SELECT * FROM custsync_runs WHERE name = ? AND " + condition, (row, n) -> runOf(row), name);
    }

    private static Run runOf(ResultSet row) throws SQLException {
        LocalDateTime ended = row.getObject("ended_at", LocalDateTime.class);
        return new Run(
                row.getLong("id"),
                new Run.Order(
                        Run.Kind.valueOf(row.getString("kind")),
                        new KeyRange(
                                row.getBigDecimal("after_key").toBigInteger(),
                                row.getBigDecimal("last_key").toBigInteger()),
                        row.getString("row_filter"),
                        row.getObject("row_limit", Long.class),
                        row.getBoolean("whole_table")),
                Run.Status.valueOf(row.getString("state")),
                row.getBigDecimal("cursor_key").toBigInteger(),
                row.getInt("pass"),
                row.getLong("requested"),
                row.getString("problem"),
                row.getObject("created_at", LocalDateTime.class).toInstant(ZoneOffset.UTC),
                ended == null ? null : ended.toInstant(ZoneOffset.UTC));
    }
}
