package dev.custsync.sandbox.api;

import dev.custsync.sandbox.api.Behaviour.Phase;
import dev.custsync.sandbox.api.Behaviour.RateLimit;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The state of the capacity schedule, the rate limit and the workers. Times are nanoseconds. Not thread-safe. */
final class Limits {
    private List<Phase> schedule = List.of();
    private long scheduleStart;

    private @Nullable RateLimit rate;
    private double tokens;
    private long filledAt;

    private final Queue<Long> workersBusyUntil = new PriorityQueue<>();

    /** A schedule starts at the first call that meets it. */
    int capacity(List<Phase> phases, long now) {
        if (!phases.equals(schedule)) {
            schedule = phases;
            scheduleStart = now;
        }
        long cycle = 0;
        for (Phase phase : phases) {
            cycle += phase.length().toNanos();
        }
        long position = (now - scheduleStart) % Math.max(1, cycle);
        for (Phase phase : phases) {
            position -= phase.length().toNanos();
            if (position < 0) {
                return phase.capacity();
            }
        }
        return Integer.MAX_VALUE;
    }

    boolean takeToken(RateLimit limit, long now) {
        tokens = limit.equals(rate)
                ? Math.min(limit.burst(), tokens + (now - filledAt) * limit.perSecond() / 1e9)
                : limit.burst();
        rate = limit;
        filledAt = now;
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }

    /** How long until a call that needs this much work is done, given the calls ahead of it. */
    long queue(int workers, long work, long now) {
        if (workers <= 0) {
            return work;
        }
        long start = now;
        while (workersBusyUntil.size() >= workers) {
            start = Math.max(start, workersBusyUntil.remove());
        }
        workersBusyUntil.add(start + work);
        return start + work - now;
    }

    void restartSchedule() {
        schedule = List.of();
    }
}
