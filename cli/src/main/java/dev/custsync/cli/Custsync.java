package dev.custsync.cli;

import dev.custsync.broker.QuietLogs;
import dev.custsync.cli.client.BackfillCommand;
import dev.custsync.cli.client.Controls;
import dev.custsync.cli.client.FailuresCommand;
import dev.custsync.cli.client.ReplayCommand;
import dev.custsync.cli.client.ReportCommand;
import dev.custsync.cli.client.RetryCommand;
import dev.custsync.cli.client.ShowCommand;
import dev.custsync.cli.client.StatusCommand;
import dev.custsync.cli.demo.DemoCommand;
import dev.custsync.cli.doctor.DoctorCommand;
import dev.custsync.cli.init.InitCommand;
import dev.custsync.cli.run.RunCommand;
import dev.custsync.runtime.Launcher;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The {@code custsync} command. Exit codes: 0 success, 1 failure, 2 bad usage, settings or tables. */
@Command(
        name = "custsync",
        description = "Fills a MySQL table from an API that answers a few ids per call, and keeps it filled.",
        mixinStandardHelpOptions = true,
        versionProvider = Version.class,
        scope = ScopeType.INHERIT,
        subcommands = {
            DemoCommand.class,
            InitCommand.class,
            DoctorCommand.class,
            RunCommand.class,
            AutoComplete.GenerateCompletion.class,
            StatusCommand.class,
            BackfillCommand.class,
            RetryCommand.class,
            ReplayCommand.class,
            Controls.Pause.class,
            Controls.Resume.class,
            Controls.Cancel.class,
            Controls.Limit.class,
            FailuresCommand.class,
            ShowCommand.class,
            Controls.Forget.class,
            ReportCommand.class,
            CommandLine.HelpCommand.class,
        })
public final class Custsync {

    public static void main(String[] args) {
        QuietLogs.install();
        System.exit(commandLine().execute(args));
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Custsync())
                .setExpandAtFiles(false)
                .setOut(new PrintWriter(System.out, true, StandardCharsets.UTF_8))
                .setErr(new PrintWriter(System.err, true, StandardCharsets.UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> Launcher.report(failure, command.getErr()));
    }
}
