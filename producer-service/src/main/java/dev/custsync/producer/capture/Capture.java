package dev.custsync.producer.capture;

import dev.custsync.model.Request;
import dev.custsync.producer.dispatch.Dispatcher;
import dev.custsync.producer.scan.Candidate;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.settings.Settings;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Requests new rows. The binlog and the catch-up scan only name keys; the rows are read from the table just before they
 * are sent, so a key that is named twice, late or wrongly costs nothing.
 */
public final class Capture implements AutoCloseable {

    private static final int STEP_KEYS = 2_000;
    private static final int QUEUED_KEYS = 50_000;
    private static final long SCAN_BESIDE_BINLOG = Duration.ofMillis(500).toNanos();
    private static final long SCAN_ALONE = Duration.ofMillis(200).toNanos();

    /** An insert can reach the binlog seconds before a read sees it. One that takes longer is left to the scans. */
    private static final long INVISIBLE_PATIENCE = Duration.ofSeconds(30).toNanos();

    private static final long INVISIBLE_FIRST_RETRY = Duration.ofMillis(2).toNanos();

    private record Invisible(long since, long retryAt) {}

    private final Stepper stepper;
    private final Dispatcher dispatcher;
    private final CatchUp catchUp;
    private final Linger linger;
    private final int mostWaiting;
    private final BlockingQueue<BigInteger> inserts = new ArrayBlockingQueue<>(QUEUED_KEYS);
    private final Set<BigInteger> waiting = new HashSet<>();
    private final Map<BigInteger, Invisible> invisible = new HashMap<>();
    private final CompletableFuture<Loop> loop = new CompletableFuture<>();
    private final BinlogSupervisor binlog;
    private long scanAt = System.nanoTime();

    public Capture(Surroundings around, StateStore fenced, Dispatcher dispatcher) {
        Settings settings = around.settings();
        this.stepper = around.stepper();
        this.dispatcher = dispatcher;
        this.catchUp = new CatchUp(stepper, around.state(), fenced);
        this.linger = new Linger(settings.api().batchSize(), settings.capture().linger(), System.nanoTime());
        this.mostWaiting = STEP_KEYS + settings.api().batchSize();
        this.binlog = new BinlogSupervisor(around, this::inserted);
        loop.complete(Loop.start("capture", around.pulses(), this::turn));
    }

    /** {@code binlog} or {@code poll}. */
    public String mode() {
        return binlog.isReading() ? "binlog" : "poll";
    }

    public @Nullable String whyPolling() {
        return binlog.whyPolling();
    }

    /** A key that finds the queue full is left to the scans. */
    private void inserted(BigInteger key) {
        if (inserts.offer(key)) {
            loop.join().wake();
        }
    }

    private Duration turn() {
        if (!dispatcher.hasRoomForLive()) {
            return Duration.ofMillis(100);
        }
        gather();
        if (!waiting.isEmpty() && linger.nanosUntilDue(waiting.size(), System.nanoTime()) == 0) {
            send();
        }
        long now = System.nanoTime();
        long rest = inserts.isEmpty() && !catchUp.isMidway() ? scanAt - now : 0;
        if (!waiting.isEmpty()) {
            rest = Math.min(rest, linger.nanosUntilDue(waiting.size(), now));
        }
        for (Invisible key : invisible.values()) {
            rest = Math.min(rest, key.retryAt() - now);
        }
        return Duration.ofNanos(rest);
    }

    private void gather() {
        long now = System.nanoTime();
        List<BigInteger> named = new ArrayList<>();
        inserts.drainTo(named, mostWaiting - waiting.size());
        named.forEach(catchUp::offer);
        invisible.forEach((key, wait) -> {
            if (now - wait.retryAt() >= 0) {
                named.add(key);
            }
        });
        admitVisible(named, now);
        if ((catchUp.isMidway() || now - scanAt >= 0) && waiting.size() <= mostWaiting) {
            List<BigInteger> found = catchUp.step();
            if (!found.isEmpty()) {
                binlog.overtaken();
            }
            waiting.addAll(found);
            scanAt = now + (binlog.isReading() ? SCAN_BESIDE_BINLOG : SCAN_ALONE);
        }
    }

    private void admitVisible(List<BigInteger> keys, long now) {
        Set<BigInteger> visible = stepper.visible(keys);
        waiting.addAll(visible);
        for (BigInteger key : keys) {
            Invisible earlier = invisible.remove(key);
            long since = earlier == null ? now : earlier.since();
            if (!visible.contains(key) && now - since < INVISIBLE_PATIENCE && invisible.size() < STEP_KEYS) {
                invisible.put(key, new Invisible(since, now + INVISIBLE_FIRST_RETRY + (now - since) / 4));
            }
        }
    }

    private void send() {
        try (Dispatcher.Reading reading = dispatcher.reading()) {
            List<Candidate> pending = stepper.among(waiting, stepper.source().isPending());
            Dispatcher.Sent sent = reading.send(Request.LIVE, pending, free -> linger.take(free, System.nanoTime()));
            waiting.clear();
            sent.left().forEach(row -> waiting.add(row.key()));
        }
    }

    @Override
    public void close() {
        binlog.close();
        loop.join().close();
    }
}
