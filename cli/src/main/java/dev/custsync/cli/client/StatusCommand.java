package dev.custsync.cli.client;

import dev.custsync.cli.progress.ProgressLine;
import dev.custsync.cli.progress.StatusText;
import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.status.Status;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync status}. */
@Command(name = "status", description = "Shows how far along it is, and why it is waiting.")
public final class StatusCommand extends ClientCommand {

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    @Option(
            names = "--watch",
            description = "Keep a progress line current until Ctrl-C; with --json, print a status every second.")
    private boolean watch;

    @Override
    int run(AdminClient client) throws InterruptedException {
        print(client.get("status", Status.class), StatusText::full);
        try (ProgressLine line = new ProgressLine(out())) {
            // The output fails once its reader has gone, as after "| head".
            while (watch && !out().checkError()) {
                Thread.sleep((json ? INTERVAL : line.interval()).toMillis());
                update(client, line);
            }
        }
        return 0;
    }

    private void update(AdminClient client, ProgressLine line) {
        try {
            AdminClient.Answer<Status> status = client.get("status", Status.class);
            if (json) {
                out().println(status.json());
            } else {
                line.show(StatusText.line(status.value()));
            }
        } catch (AdminClient.Failure e) {
            if (json || !e.passing) {
                throw e;
            }
            line.show(Words.plain(String.valueOf(e.getMessage())));
        }
    }
}
