package dev.custsync.producer.capture;

import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.settings.Settings;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a {@link BinlogReader} going where the server allows one. Every kind of failure has one cure: a new reader. */
final class BinlogSupervisor implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(BinlogSupervisor.class);
    private static final Duration RECHECK = Duration.ofMinutes(1);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(30);
    private static final long LONGEST_SILENCE = Duration.ofSeconds(20).toNanos();

    private final Surroundings around;
    private final Consumer<BigInteger> inserts;
    private final Loop loop;
    private volatile @Nullable BinlogReader reader;
    private volatile @Nullable String whyPolling;
    private volatile @Nullable Long overtakenAt;
    private volatile long startedAt;
    private Duration pause = Duration.ofMillis(500);

    BinlogSupervisor(Surroundings around, Consumer<BigInteger> inserts) {
        this.around = around;
        this.inserts = inserts;
        this.loop = Loop.start("binlog supervisor", around.pulses(), this::supervise);
    }

    boolean isReading() {
        return reader != null;
    }

    @Nullable
    String whyPolling() {
        return whyPolling;
    }

    /** The scan has found a row that the binlog has not reported. That is a race, unless the binlog stays silent. */
    void overtaken() {
        long now = System.nanoTime();
        if (overtakenAt == null && now - startedAt > LONGEST_SILENCE / 2) {
            overtakenAt = now;
        }
    }

    private Duration supervise() {
        BinlogReader current = reader;
        if (current == null) {
            return start();
        }
        Long since = overtakenAt;
        Optional<String> end = since != null && System.nanoTime() - since > LONGEST_SILENCE
                ? Optional.of("it reported no inserts while rows arrived")
                : current.end();
        if (end.isEmpty()) {
            return Duration.ofMillis(500);
        }
        reader = null;
        current.close();
        poll("the binlog reader is starting again: " + end.get());
        boolean failedSoon = System.nanoTime() - startedAt < LONGEST_SILENCE;
        pause = failedSoon ? Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE)) : Duration.ofMillis(500);
        return pause;
    }

    private Duration start() {
        Optional<String> problem = around.settings().capture().mode() == Settings.Capture.Mode.POLL
                ? Optional.of("capture.mode is poll.")
                : BinlogAccess.problem(around.readers());
        if (problem.isPresent()) {
            poll(problem.get());
            return RECHECK;
        }
        startedAt = System.nanoTime();
        overtakenAt = null;
        reader = new BinlogReader(around, key -> {
            overtakenAt = null;
            inserts.accept(key);
        });
        whyPolling = null;
        log.info("Capture reads the binlog");
        return Duration.ofMillis(500);
    }

    private void poll(String reason) {
        if (!reason.equals(whyPolling)) {
            log.info("Capture polls, because {}", reason);
        }
        whyPolling = reason;
    }

    @Override
    public void close() {
        loop.close();
        BinlogReader current = reader;
        if (current != null) {
            current.close();
        }
    }
}
