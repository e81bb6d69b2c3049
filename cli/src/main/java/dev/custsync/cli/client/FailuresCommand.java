package dev.custsync.cli.client;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.inspect.DeadLetterBox;
import dev.custsync.producer.admin.inspect.Failures;
import dev.custsync.runtime.SetupException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync failures}. */
@Command(name = "failures", description = "Shows failed and not found rows by reason.")
public final class FailuresCommand extends ClientCommand {

    @Option(names = "--csv", description = "Print every row instead, as CSV for a spreadsheet.")
    private boolean csv;

    @Option(names = "--dead-letters", description = "Show the latest unreadable Kafka messages instead.")
    private boolean deadLetters;

    @Override
    int run(AdminClient client) {
        if (csv && (json || deadLetters)) {
            throw new SetupException("--csv goes with neither --json nor --dead-letters.");
        }
        if (csv) {
            client.download("failures.csv", out());
            return 0;
        }
        return deadLetters
                ? print(client.get("dead-letters", DeadLetterBox.Letters.class), FailuresCommand::describe)
                : print(client.get("failures", Failures.Groups.class), FailuresCommand::describe);
    }

    private static String describe(Failures.Groups failures) {
        return failures.groups().isEmpty()
                ? "No failures."
                : Words.table(
                        List.of("rows", "kind", "example", "reason"),
                        failures.groups().stream()
                                .map(group -> List.of(
                                        Words.number(group.rows()),
                                        group.kind(),
                                        requireNonNullElse(group.example(), "NULL"),
                                        group.reason())));
    }

    private static String describe(DeadLetterBox.Letters box) {
        return box.letters().isEmpty()
                ? "No dead letters."
                : Words.count(box.count(), "dead letter") + ". The latest:\n"
                        + Words.table(
                                List.of("time", "source", "reason", "text"),
                                box.letters().stream()
                                        .map(letter -> List.of(
                                                Words.time(letter.at()),
                                                letter.source(),
                                                letter.reason(),
                                                letter.text())));
    }
}
