package dev.custsync.cli.run;

import static java.util.Objects.requireNonNull;

import dev.custsync.cli.ConfigOption;
import dev.custsync.cli.client.AdminAddress;
import dev.custsync.cli.progress.LocalProgress;
import dev.custsync.model.Messages;
import dev.custsync.producer.run.Completion;
import java.io.PrintWriter;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code custsync run}. */
@Command(name = "run", description = "Runs all three services in this process.")
public final class RunCommand implements Callable<Integer> {

    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--until-done", description = "Exit with the counts once no row in scope is pending.")
    private boolean untilDone;

    @Option(names = "--json", description = "Print the counts as JSON.")
    private boolean json;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException {
        ConfigurableEnvironment environment = config.environment();
        try (Pipeline pipeline = new Pipeline()) {
            Runtime.getRuntime().addShutdownHook(new Thread(pipeline::close, "stop"));
            ConfigurableApplicationContext context = pipeline.start(environment);
            // Standard output is left to the log and the result, which programs may read.
            PrintWriter err = requireNonNull(spec).commandLine().getErr();
            err.println("Dashboard: " + AdminAddress.of(environment));
            Completion.Counts counts;
            try (LocalProgress unused = new LocalProgress(context, err)) {
                if (!untilDone) {
                    new CountDownLatch(1).await();
                }
                counts = Pipeline.awaitCompletion(context);
            }
            requireNonNull(spec)
                    .commandLine()
                    .getOut()
                    .println(json ? Messages.JSON.writeValueAsString(counts) : describe(counts));
        }
        return 0;
    }

    public static String describe(Completion.Counts counts) {
        String text = String.format(
                Locale.ROOT,
                "Finished: %d done, %d not found, %d failed.",
                counts.done(),
                counts.notFound(),
                counts.failed());
        return counts.heldBack() == 0 ? text : text + " " + counts.heldBack() + " rows are held back until a backfill.";
    }
}
