package dev.custsync.cli.client;

import static java.util.Objects.requireNonNull;

import dev.custsync.cli.ConfigOption;
import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.web.Reply;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What the commands that call the admin API share: where it is, the token, and how results and failures are printed. */
abstract class ClientCommand implements Callable<Integer> {

    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--url", paramLabel = "URL", description = "The producer's address (default: from the settings).")
    private @Nullable String url;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    @Spec
    private @Nullable CommandSpec spec;

    /** Returns the exit code. */
    abstract int run(AdminClient client) throws InterruptedException;

    @Override
    public final Integer call() throws InterruptedException {
        ConfigurableEnvironment environment = config.environmentIfAny();
        String token = AdminAddress.setting(environment, "custsync.admin-token", "");
        try {
            return run(new AdminClient(url == null ? AdminAddress.of(environment) : AdminAddress.parse(url), token));
        } catch (AdminClient.Failure e) {
            err().println(Words.plain(String.valueOf(e.getMessage())));
            return e.exitCode;
        }
    }

    final <T> int print(AdminClient.Answer<T> answer, Function<T, String> text) {
        out().println(json ? answer.json() : text.apply(answer.value()));
        return 0;
    }

    /** Sends a command whose reply is a message. */
    final int tell(AdminClient client, String path, Map<String, ?> body) {
        return print(client.post(path, body, Reply.class), reply -> Words.plain(reply.message()));
    }

    /** A request body from names and values in turn. A null value is left out. */
    static Map<String, Object> body(@Nullable Object... fields) {
        Map<String, Object> body = new LinkedHashMap<>();
        for (int i = 0; i < fields.length; i += 2) {
            Object value = fields[i + 1];
            if (value != null) {
                body.put(String.valueOf(fields[i]), value);
            }
        }
        return body;
    }

    final PrintWriter out() {
        return requireNonNull(spec).commandLine().getOut();
    }

    final PrintWriter err() {
        return requireNonNull(spec).commandLine().getErr();
    }
}
