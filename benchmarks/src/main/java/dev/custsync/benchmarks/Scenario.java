package dev.custsync.benchmarks;

import static dev.custsync.benchmarks.Scenario.Allowance.ALL_ROWS;
import static dev.custsync.benchmarks.Scenario.Allowance.TIME_BOX;

import dev.custsync.benchmarks.trial.Contender;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Behaviour.Phase;
import dev.custsync.sandbox.api.SimulatedApi;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One API and who is measured against it.
 *
 * @param limit the most rows per second that the API allows, or 0 if it has no limit
 */
record Scenario(String name, String description, Behaviour api, double limit, long rows, List<Entry> entries) {

    /** How long a contender may take. */
    enum Allowance {
        ALL_ROWS,
        TIME_BOX
    }

    record Entry(Contender contender, Allowance allowance) {}

    static final Duration LATENCY = Duration.ofMillis(100);
    private static final Duration PHASE = Duration.ofSeconds(10);

    static final Behaviour STEADY = Behaviour.instant().latency(LATENCY).capacity(200);

    /** Peers at their defaults never reach the limit of an API with latency, so one such API shows them for all. */
    static List<Scenario> all() {
        Behaviour slow = Behaviour.instant().latency(LATENCY);
        Behaviour tail = Behaviour.instant()
                .latency(Duration.ofMillis(50))
                .tail(0.01, Duration.ofSeconds(5))
                .capacity(200);
        Behaviour shifting = slow.capacitySchedule(new Phase(40, PHASE), new Phase(240, PHASE), new Phase(80, PHASE));
        Entry maxRate = whole(Contender.parse("custsync:api.max-rate=300/s"));
        return List.of(
                new Scenario(
                        "steady",
                        "100 ms, 429 above 200 in flight",
                        STEADY,
                        20_000,
                        300_000,
                        join(tuned(200, 8, ALL_ROWS, ALL_ROWS), defaults())),
                new Scenario(
                        "long-tail",
                        "50 ms, but 1% take 5 s; 429 above 200 in flight",
                        tail,
                        20_100,
                        600_000,
                        tuned(200, 64, ALL_ROWS, TIME_BOX)),
                new Scenario(
                        "shifting",
                        "100 ms; capacity 40, 240 and 80 for 10 s each",
                        shifting,
                        12_000,
                        340_000,
                        join(tuned(40, 4, TIME_BOX, TIME_BOX), List.of(whole(parallelConsumer(240))))),
                new Scenario(
                        "queueing",
                        "100 ms, 40 workers; never refuses, only slows",
                        slow.workers(40),
                        4_000,
                        60_000,
                        tuned(48, 4, ALL_ROWS, TIME_BOX)),
                new Scenario(
                        "rate-limited",
                        "100 ms, 300 calls/s with a burst of 300; 429 with Retry-After",
                        slow.rateLimit(300),
                        3_000,
                        60_000,
                        join(tuned(31, 4, ALL_ROWS, TIME_BOX), List.of(maxRate))),
                new Scenario(
                        "instant", "answers at once", Behaviour.instant(), 0, 500_000, join(instant(), defaults())),
                untuned("5-ms", "5 ms, 429 above 10 in flight", Duration.ofMillis(5), 10, 10),
                untuned("3-s", "3 s, 429 above 100 in flight", Duration.ofSeconds(3), 100, 30),
                untuned("capacity-2", "100 ms, 429 above 2 in flight", LATENCY, 2, 15),
                untuned("capacity-250", "100 ms, 429 above 250 in flight", LATENCY, 250, 10),
                new Scenario(
                        "random-errors",
                        "100 ms, 429 above 100 in flight; 5% of calls fail",
                        slow.capacity(100).randomFailures(0.05, 1),
                        9_500,
                        100_000,
                        List.of(whole(Contender.Custsync.DEFAULTS))),
                new Scenario(
                        "three-replicas",
                        "100 ms, 429 above 60 in flight",
                        slow.capacity(60),
                        6_000,
                        90_000,
                        List.of(whole(new Contender.Services(3)))));
    }

    Scenario resized(long newRows) {
        return new Scenario(name, description, api, limit, newRows, entries);
    }

    /** A plain name keeps that contender's entries, and one with settings is a new entry. No names keep all. */
    Scenario among(List<String> names) {
        List<Entry> chosen = new ArrayList<>(names.isEmpty() ? entries : List.of());
        for (String wanted : names) {
            Contender contender = Contender.parse(wanted);
            if (wanted.contains(":")) {
                chosen.add(whole(contender));
            } else {
                entries.stream()
                        .filter(entry -> (entry.contender() + ":").startsWith(wanted + ":"))
                        .forEach(chosen::add);
            }
        }
        return new Scenario(name, description, api, limit, rows, chosen);
    }

    private static Scenario untuned(String name, String description, Duration latency, int capacity, int seconds) {
        double limit = capacity * SimulatedApi.MAX_IDS * 1e3 / latency.toMillis();
        Behaviour api = Behaviour.instant().latency(latency).capacity(capacity);
        return new Scenario(
                name, description, api, limit, (long) (limit * seconds), List.of(whole(Contender.Custsync.DEFAULTS)));
    }

    /** Each peer is told the API's capacity, which custsync has to find. */
    private static List<Entry> tuned(int concurrency, int ranges, Allowance consumer, Allowance batch) {
        return List.of(
                whole(Contender.Custsync.DEFAULTS),
                new Entry(parallelConsumer(concurrency), consumer),
                new Entry(
                        Contender.parse("spring-batch:concurrency=" + concurrency + ":ranges=" + ranges + ":chunk="
                                + Math.max(20, 4 * concurrency / ranges)),
                        batch),
                boxed("spring-kafka:concurrency=" + concurrency + ":writers=2"),
                boxed("thread-pool:concurrency=" + concurrency + ":connections=32:page=10000"));
    }

    private static List<Entry> instant() {
        return List.of(
                whole(Contender.Custsync.DEFAULTS),
                whole(Contender.parse("mysql-alone")),
                whole(Contender.parse("spring-batch:concurrency=8:ranges=4:chunk=200")),
                whole(Contender.parse("spring-kafka:concurrency=6:writers=3")),
                whole(Contender.parse(
                        "parallel-consumer:concurrency=16:spare-threads=64:unordered=1:buffer=2000:writers=3")),
                boxed("thread-pool:concurrency=16:connections=32:page=10000"));
    }

    private static Contender parallelConsumer(int concurrency) {
        return Contender.parse(
                "parallel-consumer:concurrency=" + concurrency + ":spare-threads=64:unordered=1:buffer=2000:writers=2");
    }

    private static List<Entry> defaults() {
        return Stream.of("parallel-consumer", "spring-batch", "spring-kafka", "thread-pool")
                .map(Scenario::boxed)
                .toList();
    }

    private static Entry whole(Contender contender) {
        return new Entry(contender, ALL_ROWS);
    }

    private static Entry boxed(String peer) {
        return new Entry(Contender.parse(peer), TIME_BOX);
    }

    private static List<Entry> join(List<Entry> first, List<Entry> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
