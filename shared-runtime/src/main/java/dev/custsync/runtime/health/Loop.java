package dev.custsync.runtime.health;

import dev.custsync.model.ReplicaState;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A thread that repeats one step until it is closed, through any failure, under the eye of {@link Pulses}. */
public final class Loop implements AutoCloseable {

    private static final Duration LONGEST_SILENCE = Duration.ofMinutes(2);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(1);
    private static final Duration GRACE = Duration.ofSeconds(5);

    /** One turn of a loop. */
    @FunctionalInterface
    public interface Step {
        /** Returns how long to rest before the next turn. */
        Duration run() throws Exception;
    }

    private final Step step;
    private final Pulses.Pulse pulse;
    private final Trouble trouble;
    private final Thread thread;
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile boolean closed;

    private Loop(String name, Pulses pulses, Step step) {
        this.step = step;
        this.pulse = pulses.watch(name, LONGEST_SILENCE);
        this.trouble = new Trouble(name);
        this.thread = new Thread(this::turn, name);
    }

    public static Loop start(String name, Pulses pulses, Step step) {
        Loop loop = new Loop(name, pulses, step);
        loop.thread.start();
        return loop;
    }

    /** Ends the current rest, or the next one. */
    public void wake() {
        if (wakeUps.availablePermits() == 0) {
            wakeUps.release();
        }
    }

    /** Why the last turn failed, if it did. */
    public ReplicaState.@Nullable Wait trouble() {
        return trouble.current();
    }

    private void turn() {
        try {
            while (!closed) {
                pulse.beat();
                wakeUps.tryAcquire(attempt().toNanos(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            pulse.fail();
        }
    }

    private Duration attempt() throws InterruptedException {
        try {
            Duration rest = step.run();
            trouble.over();
            return rest;
        } catch (Exception e) {
            if (!closed) {
                trouble.failed(e);
                Thread.sleep(AFTER_FAILURE.toMillis());
            }
            return Duration.ZERO;
        }
    }

    /** Lets the current turn finish, and interrupts it only if that takes long. */
    @Override
    public void close() {
        close(() -> {});
    }

    /** For a turn that blocks. The failure that {@code unblock} causes in it is not reported. */
    public void close(Runnable unblock) {
        closed = true;
        pulse.close();
        unblock.run();
        wake();
        try {
            thread.join(GRACE.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }
}
