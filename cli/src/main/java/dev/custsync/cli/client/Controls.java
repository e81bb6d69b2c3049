package dev.custsync.cli.client;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The commands that the producer answers with a message. */
public final class Controls {

    private Controls() {}

    /** {@code custsync pause}. */
    @Command(name = "pause", description = "Stops all calls, until resume.")
    public static final class Pause extends ClientCommand {
        @Override
        int run(AdminClient client) {
            return tell(client, "pause", Map.of());
        }
    }

    /** {@code custsync resume}. */
    @Command(name = "resume", description = "Ends a pause.")
    public static final class Resume extends ClientCommand {
        @Override
        int run(AdminClient client) {
            return tell(client, "resume", Map.of());
        }
    }

    /** {@code custsync cancel}. */
    @Command(name = "cancel", description = "Ends the current run or replay.")
    public static final class Cancel extends ClientCommand {
        @Override
        int run(AdminClient client) {
            return tell(client, "cancel", Map.of());
        }
    }

    /** {@code custsync limit}. */
    @Command(
            name = "limit",
            description = "Limits calls below the settings' ceilings. With no option, shows the limits.")
    public static final class Limit extends ClientCommand {

        @Option(names = "--concurrency", paramLabel = "N", description = "Calls at once, or off.")
        private @Nullable String concurrency;

        @Option(names = "--rate", paramLabel = "RATE", description = "Calls in a time, such as 50/s or 1000/m, or off.")
        private @Nullable String rate;

        @Override
        int run(AdminClient client) {
            return tell(client, "limit", body("concurrency", concurrency, "rate", rate));
        }
    }

    /** {@code custsync forget}. */
    @Command(name = "forget", description = "Erases a customer who has been deleted from the source table.")
    public static final class Forget extends ClientCommand {

        @Parameters(paramLabel = "ID", description = "The customer id.")
        private String id = "";

        @Override
        int run(AdminClient client) {
            return tell(client, "forget", Map.of("id", id));
        }
    }
}
