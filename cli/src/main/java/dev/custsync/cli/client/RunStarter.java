package dev.custsync.cli.client;

import dev.custsync.cli.progress.StatusText;
import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.status.Status;
import dev.custsync.producer.admin.steer.Estimates;
import dev.custsync.producer.admin.steer.Orders;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** A command that starts a run, or says what the run would take. */
abstract class RunStarter extends ClientCommand {

    @Option(names = "--dry-run", description = "Give the rows, calls and time, and spend nothing.")
    private boolean dryRun;

    @Option(names = "--wait", description = "Show progress, and exit with the result: 0 if the run has finished.")
    private boolean wait;

    final int start(AdminClient client, String path, Map<String, ?> request) throws InterruptedException {
        if (dryRun) {
            return print(client.post(path + "/estimate", request, Estimates.Estimate.class), RunStarter::describe);
        }
        AdminClient.Answer<Orders.Started> started = client.post(path, request, Orders.Started.class);
        if (!wait) {
            return print(started, RunStarter::describe);
        }
        err().println(describe(started.value()));
        AdminClient.Answer<RunView> ended = Watch.until(
                client, "runs/" + started.value().run().id(), RunView.class, run -> run.endedAt() != null, err());
        print(
                ended,
                run -> result(run) + "\nNow "
                        + StatusText.rows(
                                client.get("status", Status.class).value().rows()) + ".");
        return ended.value().state().equals("finished") ? 0 : 1;
    }

    private static String describe(Estimates.Estimate estimate) {
        Long seconds = estimate.seconds();
        return withNotes(
                "It would take " + Words.count(estimate.rows(), "row")
                        + (estimate.heldAnswers() == 0
                                ? ""
                                : " (" + Words.number(estimate.heldAnswers()) + " with an answer in hand)")
                        + ", " + Words.count(estimate.calls(), "call")
                        + (seconds == null ? "" : " and about " + Words.duration(seconds)) + ". Nothing was spent.",
                estimate.notes());
    }

    private static String describe(Orders.Started started) {
        return withNotes("Run " + started.run().id() + " (" + started.run().kind() + ") has started.", started.notes());
    }

    private static String result(RunView run) {
        String problem = run.problem();
        return "Run " + run.id() + " (" + run.kind() + ") " + run.state() + " after "
                + Words.count(run.requested(), "row") + (problem == null ? "." : ": " + Words.plain(problem));
    }

    private static String withNotes(String text, List<String> notes) {
        return Stream.concat(Stream.of(text), notes.stream()).collect(Collectors.joining("\n"));
    }
}
