package dev.custsync.cli.doctor;

import dev.custsync.cli.init.Rights;
import dev.custsync.model.api.Customer;
import dev.custsync.producer.capture.BinlogAccess;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.SchemaPlan;
import dev.custsync.runtime.table.Sql;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.TableCheck;
import dev.custsync.writer.column.ItemMapping;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.JdbcTemplate;

/** The server, the tables, the grants and the binlog. */
final class DatabaseChecks {

    static final String TABLES = "tables";

    private static final Set<Integer> DENIED = Set.of(1142, 1143);

    private final JdbcTemplate jdbc;
    private final Settings settings;
    private final Report report;
    private final Optional<Table> source;
    private final Optional<Table> target;
    private List<Customer> customers = List.of();

    DatabaseChecks(JdbcTemplate jdbc, Settings settings, Report report) {
        this.jdbc = jdbc;
        this.settings = settings;
        this.report = report;
        this.source = Table.inspect(jdbc, settings.source().table());
        this.target = Table.inspect(jdbc, settings.target().table());
    }

    void run() {
        report.check("database", this::server);
        report.check(TABLES, this::tables);
        report.check("grants", this::grants);
        report.check("binlog", this::binlog);
    }

    /** Some to ask about; none if the source table cannot be read yet. */
    List<Customer> customers() {
        return customers;
    }

    /** The writer's mapping, once the table has the columns for it. */
    Optional<ItemMapping> mapping() {
        return target.filter(table -> table.column(settings.target().id()).isPresent()
                        && settings.target().columns().keySet().stream()
                                .allMatch(name -> table.column(name).isPresent()))
                .flatMap(table -> report.attempt(TABLES, () -> new ItemMapping(table, settings.target())));
    }

    private void server() {
        String version = jdbc.queryForObject("SELECT VERSION()", String.class);
        if (Boolean.TRUE.equals(jdbc.queryForObject("SELECT @@global.read_only", Boolean.class))) {
            report.problem("database", "The server is read-only. Point spring.datasource.url at the primary.");
        } else {
            report.ok("database", "Connected to version " + version + ".");
        }
    }

    private void tables() {
        SchemaPlan plan = SchemaPlan.of(jdbc, settings);
        List<String> problems = TableCheck.problems(plan);
        problems.forEach(problem -> report.problem(TABLES, problem));
        if (problems.isEmpty()) {
            report.ok(TABLES, "Keys, engines and columns are as custsync needs them.");
        }
        TableAdvice advice = new TableAdvice(settings, report);
        source.ifPresent(advice::onSource);
        target.ifPresent(table -> advice.onTarget(table, source));
        if (plan.obstacles().isEmpty()
                && source.flatMap(table -> table.column(settings.source().status()))
                        .isPresent()) {
            Sample sample = Sample.of(jdbc, settings.source());
            customers = sample.customers();
            advice.onStatuses(sample.statuses(), hasRunBefore());
        }
    }

    private boolean hasRunBefore() {
        return Table.inspect(jdbc, "custsync_state").isPresent()
                && !jdbc.queryForList("SELECT name FROM custsync_state WHERE name = ?", settings.name())
                        .isEmpty();
    }

    private void grants() {
        List<String> lacking = Rights.privileges(settings).entrySet().stream()
                .flatMap(needed -> Table.inspect(jdbc, needed.getKey()).stream()
                        .filter(table -> !needed.getValue().stream().allMatch(privilege -> may(privilege, table)))
                        .map(table -> Rights.grant(jdbc, table.name(), needed.getValue())))
                .toList();
        if (lacking.isEmpty()) {
            report.ok("grants", "The user may read and write the tables that it can see.");
        } else {
            report.problem("grants", "The user lacks privileges. Run:\n" + String.join("\n", lacking));
        }
    }

    /** The server checks privileges, those of roles too, when it prepares a statement. None is executed. */
    private boolean may(String privilege, Table table) {
        String name = Sql.quote(table.name());
        String column = Sql.quote(
                table.name().equals(settings.source().table())
                        ? settings.source().status()
                        : table.columns().get(0).name());
        String statement = switch (privilege) {
            case "INSERT" -> "INSERT INTO " + name + " (" + column + ") VALUES (NULL)";
            case "UPDATE" -> "UPDATE " + name + " SET " + column + " = NULL WHERE FALSE";
            case "DELETE" -> "DELETE FROM " + name + " WHERE FALSE";
            default -> "SELECT " + column + " FROM " + name + " WHERE FALSE";
        };
        try {
            jdbc.update("SET @probe = ?", statement);
            jdbc.execute("PREPARE probe FROM @probe");
            return true;
        } catch (DataAccessException e) {
            // Any other refusal is about the table's shape, which has its own check.
            return !(e.getMostSpecificCause() instanceof SQLException cause && DENIED.contains(cause.getErrorCode()));
        }
    }

    private void binlog() {
        Settings.Capture.Mode mode = settings.capture().mode();
        Optional<String> problem = BinlogAccess.problem(jdbc);
        if (mode == Settings.Capture.Mode.POLL) {
            report.ok("binlog", "Not needed: custsync.capture.mode is poll.");
        } else if (problem.isEmpty()) {
            report.ok("binlog", "New rows will be read from the binlog.");
        } else if (mode == Settings.Capture.Mode.AUTO) {
            report.warning("binlog", "New rows will be found by polling, because " + problem.get());
        } else {
            report.problem("binlog", "custsync.capture.mode is binlog, but " + problem.get());
        }
    }
}
