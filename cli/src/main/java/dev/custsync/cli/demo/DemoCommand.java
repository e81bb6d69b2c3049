package dev.custsync.cli.demo;

import static java.util.Objects.requireNonNull;

import dev.custsync.runtime.SetupException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code custsync demo}. */
@Command(name = "demo", description = "Starts a database, Kafka and a simulated API, and syncs sample customers.")
public final class DemoCommand implements Callable<Integer> {

    private static final long MOST_ROWS = 100_000_000;

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "How many customers to start with (default: ${DEFAULT-VALUE}).")
    private long rows = 100_000;

    @Option(names = "--until-done", description = "Exit once they are synced.")
    private boolean untilDone;

    @Option(names = "--config", hidden = true)
    private @Nullable Path ignoredSettings;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (rows < 0 || rows > MOST_ROWS) {
            throw new SetupException("--rows takes a number from 0 to " + MOST_ROWS + ".");
        }
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        if (ignoredSettings != null) {
            out.println("The demo has settings of its own, and does not read " + ignoredSettings + ".");
        }
        try (Demo demo = new Demo(out)) {
            demo.run(rows, untilDone);
        }
        return 0;
    }
}
