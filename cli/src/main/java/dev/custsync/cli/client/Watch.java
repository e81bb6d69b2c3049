package dev.custsync.cli.client;

import dev.custsync.cli.progress.ProgressLine;
import dev.custsync.cli.progress.StatusText;
import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.status.Status;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.function.Predicate;

/** Follows something on the producer, with the progress line, and through a restart of the producer. */
final class Watch {

    private static final Duration POLL = Duration.ofMillis(250);
    private static final long PATIENCE = Duration.ofMinutes(2).toNanos();

    private Watch() {}

    /** Returns the first reading that has ended. */
    static <T> AdminClient.Answer<T> until(
            AdminClient client, String path, Class<T> type, Predicate<T> ended, PrintWriter progress)
            throws InterruptedException {
        long heardAt = System.nanoTime();
        long lineDue = heardAt;
        try (ProgressLine line = new ProgressLine(progress)) {
            while (true) {
                try {
                    AdminClient.Answer<T> answer = client.get(path, type);
                    heardAt = System.nanoTime();
                    if (ended.test(answer.value())) {
                        return answer;
                    }
                    if (heardAt - lineDue >= 0) {
                        line.show(StatusText.line(
                                client.get("status", Status.class).value()));
                        lineDue = heardAt + line.interval().toNanos();
                    }
                } catch (AdminClient.Failure e) {
                    if (!e.passing || System.nanoTime() - heardAt > PATIENCE) {
                        throw e;
                    }
                    line.show(Words.plain(String.valueOf(e.getMessage())));
                }
                Thread.sleep(POLL.toMillis());
            }
        }
    }
}
