package dev.custsync.producer.admin.status;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;

/** How fast the counters of some replicas grow together, though replicas come and go. */
final class Speed {

    private static final long WINDOW = Duration.ofSeconds(10).toNanos();
    private static final long SPACING = Duration.ofMillis(200).toNanos();

    private record Sample(long at, long sum) {}

    private final Deque<Sample> samples = new ArrayDeque<>();
    private Map<String, Long> counters = Map.of();
    private long sum;

    synchronized void heard(Map<String, Long> now, long at) {
        now.forEach((replica, count) -> sum += count - counters.getOrDefault(replica, count));
        counters = now;
        // The idle time before work began would make its speed seem lower.
        if (!samples.isEmpty() && samples.getFirst().sum() == sum) {
            samples.clear();
        }
        if (samples.isEmpty() || at - samples.getLast().at() >= SPACING) {
            samples.add(new Sample(at, sum));
        }
        while (at - samples.getFirst().at() > WINDOW) {
            samples.removeFirst();
        }
    }

    synchronized double perSecond(long now) {
        if (samples.isEmpty() || now - samples.getLast().at() > WINDOW) {
            return 0;
        }
        Sample first = samples.getFirst();
        return Math.round(10 * (sum - first.sum()) / Math.max(0.5, (now - first.at()) / 1e9)) / 10.0;
    }
}
