package dev.custsync.benchmarks.peer;

import java.util.Locale;
import java.util.Map;

/** The peers, each with its settings at their defaults. Where a library has a default, it is that one. */
public enum Peer {
    THREAD_POOL(Map.of("concurrency", 10, "connections", 10, "page", 1_000)),
    SPRING_BATCH(Map.of("concurrency", 1, "ranges", 1, "chunk", 10)),
    SPRING_KAFKA(Map.of("concurrency", 1, "writers", 1, "chunk", 500)),
    PARALLEL_CONSUMER(
            Map.of("concurrency", 16, "spare-threads", 0, "unordered", 0, "buffer", 0, "writers", 1, "chunk", 500)),
    MYSQL_ALONE(Map.of("writers", 3, "chunk", 200, "mark", 1));

    // Map.of is immutable.
    @SuppressWarnings("ImmutableEnumChecker")
    private final Map<String, Integer> defaults;

    Peer(Map<String, Integer> defaults) {
        this.defaults = defaults;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Map<String, Integer> defaults() {
        return defaults;
    }
}
