package dev.custsync.runtime.health;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class LoopTest {

    private final AtomicLong clock = new AtomicLong();
    private final Pulses pulses = new Pulses(clock::get);

    @Test
    void aLoopThatKeepsFailingIsAliveAndSaysWhy() {
        try (Loop loop = Loop.start("writer", pulses, () -> {
            throw new IllegalStateException("Duplicate entry 'Zhang San' for a key");
        })) {
            await().until(() -> loop.trouble() != null);
            clock.addAndGet(Duration.ofHours(1).toNanos());

            await().until(() -> pulses.stalled().isEmpty());
            assertThat(loop.trouble().reason()).contains("Duplicate entry").doesNotContain("Zhang");
        }
    }

    @Test
    void aLoopThatIsStuckFailsLivenessUntilItIsClosed() throws InterruptedException {
        CountDownLatch entered = new CountDownLatch(1);
        CountDownLatch stuck = new CountDownLatch(1);
        try (Loop unused = Loop.start("capture", pulses, () -> {
            entered.countDown();
            stuck.await();
            return Duration.ofHours(1);
        })) {
            entered.await();
            clock.addAndGet(Duration.ofHours(1).toNanos());

            assertThat(pulses.health().getStatus().getCode()).isEqualTo("DOWN");
            assertThat(pulses.stalled()).containsExactly("capture");
            stuck.countDown();
        }
        assertThat(pulses.stalled()).isEmpty();
    }

    @Test
    void aLoopThatHasDiedFailsLivenessAtOnce() {
        try (Loop unused = Loop.start("runs", pulses, () -> {
            Thread.currentThread().setUncaughtExceptionHandler((thread, error) -> {});
            throw new StackOverflowError();
        })) {
            await().untilAsserted(() -> assertThat(pulses.stalled()).containsExactly("runs"));
        }
    }
}
