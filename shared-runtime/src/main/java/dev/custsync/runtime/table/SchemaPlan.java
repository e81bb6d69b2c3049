package dev.custsync.runtime.table;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SourceSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * The difference between the tables and what the settings need. Steps only add: none drops or changes anything.
 *
 * @param obstacles what only the user can put right, each with its fix
 */
public record SchemaPlan(List<Step> steps, List<String> obstacles) {

    /** While an ALTER waits for its metadata lock, every later statement on the table waits behind it. */
    public static final String SHORT_LOCK_WAIT = "SET SESSION lock_wait_timeout = 1";

    private static final int LOCK_WAIT_TIMEOUT = 1205;
    private static final int DUPLICATE_ENTRY = 1062;
    private static final Set<Integer> DENIED = Set.of(1044, 1142, 1143);

    /** One statement, and what is lacking without it. */
    public record Step(String lack, String sql) {}

    public static SchemaPlan of(JdbcTemplate jdbc, Settings settings) {
        Optional<Table> source = Table.inspect(jdbc, settings.source().table());
        SourceRules sourceRules = new SourceRules(settings.source());
        TargetRules targetRules = new TargetRules(settings.target());
        List<Step> steps = new ArrayList<>();
        List<String> obstacles = new ArrayList<>();

        source.ifPresentOrElse(
                table -> {
                    steps.addAll(sourceRules.additions(table));
                    obstacles.addAll(sourceRules.obstacles(table));
                    if (steps.isEmpty()) {
                        rejectedWhere(jdbc, settings.source()).ifPresent(obstacles::add);
                    }
                },
                () -> steps.add(sourceRules.creation()));
        Table.inspect(jdbc, settings.target().table())
                .ifPresentOrElse(
                        table -> {
                            steps.addAll(targetRules.additions(table));
                            obstacles.addAll(targetRules.obstacles(table));
                        },
                        () -> steps.add(targetRules.creation(source.flatMap(
                                table -> table.column(settings.source().id())))));
        OwnTables.definitions().forEach((name, sql) -> {
            if (Table.inspect(jdbc, name).isEmpty()) {
                steps.add(new Step("there is no table " + name, sql));
            }
        });
        return new SchemaPlan(List.copyOf(steps), List.copyOf(obstacles));
    }

    /** Runs the steps, or none of them if there is an obstacle. Building a key on a large table can take long. */
    public void apply(JdbcTemplate jdbc) {
        if (!obstacles.isEmpty()) {
            throw new SetupException(String.join("\n", obstacles));
        }
        for (Step step : steps) {
            try {
                jdbc.execute((Connection connection) -> run(connection, step));
            } catch (DataAccessException e) {
                throw new SetupException(
                        "Stopped where " + step.lack() + ". " + explain(e) + " Then run 'custsync init --apply' again.",
                        e);
            }
        }
    }

    private static boolean run(Connection connection, Step step) throws SQLException {
        int socketTimeout = connection.getNetworkTimeout();
        try (Statement statement = connection.createStatement()) {
            connection.setNetworkTimeout(Runnable::run, 0);
            statement.execute(SHORT_LOCK_WAIT);
            try {
                return statement.execute(step.sql());
            } finally {
                if (!connection.isClosed()) {
                    statement.execute("SET SESSION lock_wait_timeout = DEFAULT");
                    connection.setNetworkTimeout(Runnable::run, socketTimeout);
                }
            }
        }
    }

    private static String explain(DataAccessException failure) {
        Throwable cause = failure.getMostSpecificCause();
        int code = cause instanceof SQLException sql ? sql.getErrorCode() : 0;
        if (code == LOCK_WAIT_TIMEOUT) {
            return "A transaction or a long query is using the table, and waiting for it would block others."
                    + " Let it end.";
        }
        if (code == DUPLICATE_ENTRY) {
            return "The table holds a customer id twice. Run 'custsync init' for the SQL that resolves this.";
        }
        return "The database said: " + cause.getMessage() + ". "
                + (DENIED.contains(code)
                        ? "Have an administrator run the output of 'custsync init', or grant CREATE and ALTER."
                        : "Put that right, or make the change by hand.");
    }

    /** LIMIT 0 makes the server parse and resolve the condition without reading a row. */
    private static Optional<String> rejectedWhere(JdbcTemplate jdbc, SourceSettings source) {
        if (source.where() == null) {
            return Optional.empty();
        }
        SourceSql sql = new SourceSql(source);
        try {
            jdbc.queryForList("SELECT 1 FROM " + sql.table() + " WHERE " + sql.inScope() + " LIMIT 0");
            return Optional.empty();
        } catch (DataAccessException e) {
            if (e.getMostSpecificCause() instanceof SQLException cause
                    && !String.valueOf(cause.getSQLState()).startsWith("08")) {
                return Optional.of("The database rejects custsync.source.where: " + cause.getMessage()
                        + ". Write a condition on the columns of " + source.table() + ", without the word WHERE.");
            }
            throw e;
        }
    }
}
