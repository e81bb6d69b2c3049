package dev.custsync.cli.init;

import static java.util.Objects.requireNonNull;

import dev.custsync.cli.ConfigOption;
import dev.custsync.model.Messages;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Database;
import dev.custsync.runtime.table.SchemaPlan;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code custsync init}. All that it prints besides the plan's statements is an SQL comment. */
@Command(name = "init", description = "Prints the SQL that creates or adapts the tables, with grants and topics.")
public final class InitCommand implements Callable<Integer> {

    /** The output as JSON. */
    record Facts(List<String> statements, boolean applied, List<String> grants, List<String> kafka) {}

    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--apply", description = "Run the SQL. It only adds tables, columns and a key.")
    private boolean apply;

    @Option(names = "--json", description = "Print JSON instead of SQL.")
    private boolean json;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() {
        ConfigurableEnvironment environment = config.environment();
        Settings settings = SettingsReader.read(environment);
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        try (SingleConnectionDataSource connection = Database.from(environment).open()) {
            JdbcTemplate jdbc = new JdbcTemplate(connection);
            SchemaPlan plan = SchemaPlan.of(jdbc, settings);
            List<String> obstacles = new ArrayList<>(plan.obstacles());
            if (obstacles.isEmpty()) {
                Duplicates.problem(jdbc, settings.target()).ifPresent(obstacles::add);
            }
            if (!obstacles.isEmpty()) {
                throw new SetupException(String.join("\n", obstacles) + "\nNothing has been changed.");
            }
            Facts facts = new Facts(
                    plan.steps().stream().map(SchemaPlan.Step::sql).toList(),
                    apply,
                    Rights.grants(jdbc, settings),
                    Rights.kafka(new Topics(settings)));
            if (!json) {
                printScript(facts, out);
            }
            if (apply) {
                plan.apply(jdbc);
                // A condition can be tried only once its table and columns exist.
                SchemaPlan.of(jdbc, settings).apply(jdbc);
            }
            out.println(json ? Messages.JSON.writeValueAsString(facts) : comment(verdict(facts)));
        }
        return 0;
    }

    private static void printScript(Facts facts, PrintWriter out) {
        if (!facts.statements().isEmpty()) {
            out.println("SET NAMES utf8mb4;");
            out.println(SchemaPlan.SHORT_LOCK_WAIT + ";\n");
            facts.statements().forEach(statement -> out.println(statement + ";\n"));
        }
        out.println(
                comment("For the database's administrator. The last grant is optional: without it, capture polls."));
        facts.grants().forEach(grant -> out.println(comment("  " + grant)));
        out.println(comment("For Kafka's administrator, unless custsync may create topics or runs its own broker."));
        facts.kafka().forEach(command -> out.println(comment("  " + command)));
        out.println();
    }

    private static String verdict(Facts facts) {
        if (facts.statements().isEmpty()) {
            return "The tables are ready; there is nothing to change. Next: custsync doctor";
        }
        return facts.applied()
                ? "Applied. The tables are ready. Next: custsync doctor"
                : "Nothing has been changed. Run this SQL, with column types of your choice, or: custsync init --apply";
    }

    private static String comment(String text) {
        return "-- " + text.replaceAll("\\R", "\n-- ");
    }
}
