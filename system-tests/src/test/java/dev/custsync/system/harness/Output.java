package dev.custsync.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.cli.Custsync;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;

/** How a command ended. */
public record Output(int exitCode, String out, String err) {

    /** Runs the CLI in this process. */
    public static Output of(List<String> arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Custsync.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(arguments.toArray(String[]::new));
        return new Output(exitCode, out.toString(), err.toString());
    }

    /** What it printed, provided that it succeeded. */
    public String success() {
        assertThat(exitCode).as(toString()).isZero();
        return out;
    }
}
