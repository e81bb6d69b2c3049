package dev.custsync.cli.doctor;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.custsync.model.Messages;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Trouble;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import tools.jackson.databind.node.ObjectNode;

/** What the checks have found, in their order. */
final class Report {

    static final String API = "api";

    enum Level {
        OK,
        WARNING,
        PROBLEM;

        @JsonValue
        String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    record Finding(Level level, String check, String message) {}

    /** What would become of one customer: {@code values} if done, else a reason. */
    record Row(
            String id,
            String outcome,
            @Nullable ObjectNode values,
            @Nullable String reason) {}

    /** The one call, with its secrets masked. A plugin's has no request or reply. */
    record Call(@Nullable String request, @Nullable String reply, List<Row> rows) {}

    record Facts(
            boolean ok, List<Finding> findings, @Nullable Call call) {}

    private final List<Finding> findings = new ArrayList<>();
    private @Nullable Call call;

    void ok(String check, String message) {
        findings.add(new Finding(Level.OK, check, message));
    }

    void warning(String check, String message) {
        findings.add(new Finding(Level.WARNING, check, message));
    }

    void problem(String check, String message) {
        findings.add(new Finding(Level.PROBLEM, check, message));
    }

    void show(Call call) {
        this.call = call;
    }

    /** Runs a step whose refusal is a finding, so that the checks which do not need its result still run. */
    <T> Optional<T> attempt(String check, Supplier<T> step) {
        try {
            return Optional.of(step.get());
        } catch (SetupException e) {
            problem(check, String.valueOf(e.getMessage()));
        } catch (DataAccessException e) {
            problem(check, "The database refused a statement (" + Trouble.describe(e) + "). Check the user's grants.");
        }
        return Optional.empty();
    }

    void check(String check, Runnable step) {
        var unused = attempt(check, () -> {
            step.run();
            return check;
        });
    }

    int exitCode() {
        if (problems().isEmpty()) {
            return 0;
        }
        return problems().stream().allMatch(problem -> problem.check().equals(API)) ? 1 : SetupException.EXIT_CODE;
    }

    String json() {
        return Messages.JSON.writeValueAsString(new Facts(problems().isEmpty(), findings, call));
    }

    void print(PrintWriter out) {
        StringBuilder text = new StringBuilder();
        for (Finding finding : findings) {
            text.append(String.format(
                    "%-8s %-9s %s\n",
                    finding.level().label(), finding.check(), finding.message().replace("\n", "\n" + " ".repeat(19))));
        }
        if (call != null) {
            section(text, "Request", call.request());
            section(text, "Reply", call.reply());
            section(text, "Rows that would be written", call.rows().isEmpty() ? null : rows(call.rows()));
        }
        int problems = problems().size();
        text.append(problems == 0 ? "\nNo problems. Next: custsync run" : "\nProblems to fix: " + problems);
        // Replies and ids are other people's text, and must not steer the terminal.
        out.println(text.toString().replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?"));
    }

    private static String rows(List<Row> rows) {
        StringBuilder text = new StringBuilder();
        for (Row row : rows) {
            Object detail = row.values() != null ? row.values() : row.reason();
            text.append(row.id() + "  " + row.outcome() + (detail == null ? "" : "  " + detail) + "\n");
        }
        return text.toString();
    }

    private static void section(StringBuilder text, String title, @Nullable String content) {
        if (content != null) {
            text.append('\n').append(title).append('\n').append(content.indent(2));
        }
    }

    private List<Finding> problems() {
        return findings.stream()
                .filter(finding -> finding.level() == Level.PROBLEM)
                .toList();
    }
}
