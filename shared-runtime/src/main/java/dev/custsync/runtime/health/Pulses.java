package dev.custsync.runtime.health;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/**
 * Liveness: every loop that must keep turning says so on each turn. A loop that waits out an outage of the API, the
 * database or Kafka still turns, so only a dead or stuck one fails the check, and only then does a restart help.
 */
public final class Pulses implements HealthIndicator {

    private final Set<Pulse> pulses = ConcurrentHashMap.newKeySet();
    private final LongSupplier nanoTime;

    public Pulses(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
    }

    /** One loop's sign of life. Close it when the loop ends on purpose, and only then. */
    public final class Pulse implements AutoCloseable {
        private final String name;
        private final Duration longestSilence;
        private volatile long last = nanoTime.getAsLong();

        private Pulse(String name, Duration longestSilence) {
            this.name = name;
            this.longestSilence = longestSilence;
        }

        public void beat() {
            last = nanoTime.getAsLong();
        }

        /** The loop has died: there is no need to wait for its silence. */
        public void fail() {
            last = nanoTime.getAsLong() - longestSilence.toNanos() - 1;
        }

        @Override
        public void close() {
            pulses.remove(this);
        }
    }

    public Pulse watch(String name, Duration longestSilence) {
        Pulse pulse = new Pulse(name, longestSilence);
        pulses.add(pulse);
        return pulse;
    }

    public List<String> stalled() {
        long now = nanoTime.getAsLong();
        return pulses.stream()
                .filter(pulse -> now - pulse.last > pulse.longestSilence.toNanos())
                .map(pulse -> pulse.name)
                .sorted()
                .toList();
    }

    @Override
    public Health health() {
        List<String> stalled = stalled();
        return stalled.isEmpty()
                ? Health.up().build()
                : Health.down().withDetail("stalled", stalled).build();
    }
}
