package dev.custsync.benchmarks.trial;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Polls seldom enough to take next to no CPU from what is being measured. */
public final class Waiting {

    private static final Duration INTERVAL = Duration.ofMillis(40);
    private static final Duration LIMIT = Duration.ofMinutes(10);

    private Waiting() {}

    /** Fails if one of the processes ends while there is still no result. */
    static <T> T until(String what, List<Child> needed, Supplier<Optional<T>> result) {
        Instant deadline = Instant.now().plus(LIMIT);
        while (Instant.now().isBefore(deadline)) {
            Optional<Child> ended =
                    needed.stream().filter(child -> !child.isAlive()).findFirst();
            Optional<T> value = result.get();
            if (value.isPresent()) {
                return value.get();
            }
            if (ended.isPresent()) {
                throw ended.get().failure();
            }
            pause(INTERVAL);
        }
        throw new IllegalStateException("waited " + LIMIT.toMinutes() + " minutes for " + what);
    }

    public static void pause(Duration time) {
        try {
            TimeUnit.NANOSECONDS.sleep(time.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    public static double seconds(Instant from, Instant to) {
        return Duration.between(from, to).toNanos() / 1e9;
    }
}
