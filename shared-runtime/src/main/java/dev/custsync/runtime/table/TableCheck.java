package dev.custsync.runtime.table;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import org.springframework.jdbc.core.JdbcTemplate;

/** Whether the tables are fit for the settings. It reads their definitions and none of their rows. */
public final class TableCheck {

    private TableCheck() {}

    public static void requireReady(JdbcTemplate jdbc, Settings settings) {
        List<String> problems = problems(SchemaPlan.of(jdbc, settings));
        if (!problems.isEmpty()) {
            throw new SetupException(String.join("\n", problems));
        }
    }

    /** Each with its fix. Empty if the services can start. */
    public static List<String> problems(SchemaPlan plan) {
        List<String> problems = new ArrayList<>(plan.obstacles());
        if (!plan.steps().isEmpty()) {
            List<String> lacks =
                    plan.steps().stream().map(SchemaPlan.Step::lack).toList();
            problems.add("The tables are not ready: " + String.join("; ", lacks)
                    + ". Run 'custsync init' to see the SQL that adds this, and 'custsync init --apply' to run it."
                    + " If the tables exist, check their names in the settings and the user's grants.");
        }
        return problems;
    }
}
