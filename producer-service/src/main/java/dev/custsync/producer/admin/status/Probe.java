package dev.custsync.producer.admin.status;

import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.health.Trouble;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads something on a thread of its own: every few seconds, and at once for whoever asks. A system that hangs
 * therefore holds up no caller, and is known to be down before its client gives up.
 */
final class Probe<T> implements AutoCloseable {

    private static final Duration INTERVAL = Duration.ofSeconds(5);
    private static final long LONGEST_MILLIS = 3_000;

    private final Supplier<T> read;
    private final Loop loop;
    private CompletableFuture<Void> next = new CompletableFuture<>();
    private volatile @Nullable T value;
    private volatile @Nullable Long readingSince;
    private volatile ReplicaState.@Nullable Wait failure;

    Probe(String name, Pulses pulses, Supplier<T> read) {
        this.read = read;
        this.loop = Loop.start(name, pulses, this::turn);
    }

    /** Completes once a reading that began after this call has ended, however it ended. */
    synchronized CompletableFuture<Void> refresh() {
        loop.wake();
        return next;
    }

    /** The last reading that succeeded. */
    @Nullable
    T latest() {
        return value;
    }

    ReplicaState.@Nullable Wait trouble() {
        Long since = readingSince;
        ReplicaState.Wait failed = failure;
        return failed == null && since != null && System.currentTimeMillis() - since > LONGEST_MILLIS
                ? new ReplicaState.Wait("no reply", since)
                : failed;
    }

    private Duration turn() {
        CompletableFuture<Void> askers;
        synchronized (this) {
            askers = next;
            next = new CompletableFuture<>();
        }
        long start = System.currentTimeMillis();
        readingSince = start;
        try {
            value = read.get();
            failure = null;
        } catch (RuntimeException e) {
            ReplicaState.Wait earlier = failure;
            failure = new ReplicaState.Wait(Trouble.describe(e), earlier == null ? start : earlier.since());
        } finally {
            readingSince = null;
            askers.complete(null);
        }
        return INTERVAL;
    }

    @Override
    public void close() {
        loop.close();
    }
}
