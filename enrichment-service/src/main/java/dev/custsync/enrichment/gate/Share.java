package dev.custsync.enrichment.gate;

import java.util.Set;

/** A replica's part of the deployment's ceilings: that of its partitions. The parts add up to the whole, exactly. */
public record Share(int concurrency, double callsPerSecond) {

    static Share of(Set<Integer> mine, int partitions, int concurrency, double callsPerSecond) {
        int all = Math.max(
                partitions,
                mine.stream().mapToInt(partition -> partition + 1).max().orElse(1));
        int slots = mine.stream()
                .mapToInt(partition -> concurrency / all + (partition < concurrency % all ? 1 : 0))
                .sum();
        return new Share(slots, mine.isEmpty() ? callsPerSecond : callsPerSecond * mine.size() / all);
    }
}
