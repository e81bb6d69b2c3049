package dev.custsync.cli.progress;

import dev.custsync.producer.admin.status.Status;
import dev.custsync.producer.admin.status.StatusBoard;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.springframework.context.ConfigurableApplicationContext;

/** Shows the progress of the services in this process, until it is closed. */
public final class LocalProgress implements AutoCloseable {

    /** The services need a moment to find each other, which is no news. */
    private static final Duration START = Duration.ofSeconds(5);

    private static final Duration IDLE = Duration.ofSeconds(3);

    private final ProgressLine line;
    private final Loop loop;

    public LocalProgress(ConfigurableApplicationContext context, PrintWriter out) {
        StatusBoard board = context.getBean(StatusBoard.class);
        long start = System.nanoTime();
        this.line = new ProgressLine(out);
        line.giveWayToLog();
        this.loop = Loop.start("progress", context.getBean(Pulses.class), () -> {
            if (!context.isRunning()) {
                line.close();
                return IDLE;
            }
            if (board.latest().state().equals(Status.WAITING) && System.nanoTime() - start < START.toNanos()) {
                return Duration.ofMillis(250);
            }
            Status status = board.status();
            line.show(StatusText.line(status));
            return status.state().equals(Status.WORKING)
                    ? line.interval()
                    : Collections.max(List.of(line.interval(), IDLE));
        });
    }

    @Override
    public void close() {
        loop.close();
        line.close();
    }
}
