package dev.custsync.cli.client;

import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync retry}. */
@Command(name = "retry", description = "Starts a run over failed rows. Answers that are in hand are not bought again.")
public final class RetryCommand extends RunStarter {

    @Option(names = "--not-found", description = "Take the rows that were not found too.")
    private boolean notFound;

    @Override
    int run(AdminClient client) throws InterruptedException {
        return start(client, "retry", Map.of("notFound", notFound));
    }
}
