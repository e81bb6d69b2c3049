package dev.custsync.cli.client;

import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.status.ReplayView;
import dev.custsync.runtime.SetupException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.convert.DurationStyle;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync replay}. */
@Command(name = "replay", description = "Rewrites the target table from the details topic, with no call.")
public final class ReplayCommand extends ClientCommand {

    @Option(
            names = "--since",
            paramLabel = "TIME",
            description =
                    "Only answers from then on: 2026-03-01, '2026-03-01 08:00' (this machine's zone), 2026-03-01T08:00Z, or an age such as 2h.")
    private @Nullable String since;

    @Option(names = "--wait", description = "Show progress, and exit with the result: 0 if every answer was stored.")
    private boolean wait;

    @Override
    int run(AdminClient client) throws InterruptedException {
        AdminClient.Answer<ReplayView> started = client.post(
                "replay",
                body(
                        "since",
                        since == null
                                ? null
                                : instant(since, ZonedDateTime.now(ZoneId.systemDefault()))
                                        .toString()),
                ReplayView.class);
        if (!wait) {
            return print(started, replay -> "The replay has started. 'custsync status' shows its progress.");
        }
        long id = started.value().id();
        AdminClient.Answer<ReplayView> ended = Watch.until(
                client,
                "replay",
                ReplayView.class,
                replay -> replay.id() != id || !replay.state().equals("running"),
                err());
        if (ended.value().id() != id) {
            throw new AdminClient.Failure(
                    "The replay has ended, and someone has started another, so its result is gone.", 1, false);
        }
        print(ended, ReplayCommand::result);
        return ended.value().state().equals("finished") && ended.value().unfit() == 0 ? 0 : 1;
    }

    static Instant instant(String text, ZonedDateTime now) {
        String time = text.strip().replaceFirst(" +", "T");
        try {
            if (time.matches("\\d{1,6}[smhd]")) {
                return now.toInstant().minus(DurationStyle.SIMPLE.parse(time));
            }
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    time.contains("T") ? time : time + "T00:00", ZonedDateTime::from, LocalDateTime::from);
            return (parsed instanceof LocalDateTime local ? local.atZone(now.getZone()) : (ZonedDateTime) parsed)
                    .toInstant();
        } catch (DateTimeParseException e) {
            throw new SetupException(
                    "--since takes a time such as 2026-03-01, '2026-03-01 08:00' or 2026-03-01T08:00Z, or an age such as 2h.",
                    e);
        }
    }

    private static String result(ReplayView replay) {
        String text =
                "Replay " + replay.state() + ": " + Words.count(replay.written(), "answer") + " stored, with no call.";
        if (replay.unfit() > 0) {
            text += "\n" + Words.count(replay.unfit(), "answer") + " did not fit ("
                    + Words.plain(String.valueOf(replay.problem())) + "). Change the column, and replay again.";
        }
        Long uncovered = replay.uncovered();
        if (uncovered != null) {
            text += uncovered == 0
                    ? "\nThe topic covered every done row."
                    : "\nIt did not cover " + Words.count(uncovered, "done row")
                            + ". 'custsync backfill --refresh' buys answers again.";
        }
        return text;
    }
}
