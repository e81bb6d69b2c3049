package dev.custsync.cli.client;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync backfill}. */
@Command(name = "backfill", description = "Starts a run over pending rows.")
public final class BackfillCommand extends RunStarter {

    @Option(names = "--from", paramLabel = "KEY", description = "The first key.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "KEY", description = "The last key.")
    private @Nullable String to;

    @Option(names = "--where", paramLabel = "SQL", description = "Only the source rows that meet this condition.")
    private @Nullable String where;

    @Option(names = "--limit", paramLabel = "N", description = "At most so many rows.")
    private @Nullable Long limit;

    @Option(names = "--refresh", description = "Take finished rows too, and buy their answers again.")
    private boolean refresh;

    @Override
    int run(AdminClient client) throws InterruptedException {
        return start(
                client, "backfill", body("from", from, "to", to, "where", where, "limit", limit, "refresh", refresh));
    }
}
