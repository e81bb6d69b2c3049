package dev.custsync.sandbox.api;

import dev.custsync.sandbox.api.Behaviour.RateLimit;
import dev.custsync.sandbox.customers.SampleCustomer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** Decides the fate of each call and records it. It does no I/O and never waits. */
final class Simulation {
    private final LongSupplier nanoClock;
    private final Limits limits = new Limits();
    private Behaviour behaviour = Behaviour.instant();
    private SplittableRandom random = new SplittableRandom(0);
    private Recorder recorder = new Recorder();
    private int inFlight;

    /** What becomes of a call. */
    sealed interface Fate {}

    /** An immediate reply; a {@code retryAfterSeconds} of 0 sends no such header. */
    record Refusal(int status, String body, int retryAfterSeconds) implements Fate {}

    record Hang() implements Fate {}

    /** In flight until it is passed to {@link #finish}. It ends in a 500 if it {@code fails}. */
    record Accepted(long arrivedAt, long delayNanos, boolean fails, List<SampleCustomer> customers) implements Fate {}

    Simulation(LongSupplier nanoClock) {
        this.nanoClock = nanoClock;
    }

    synchronized Fate arrive(List<String> ids) {
        long now = nanoClock.getAsLong();
        recorder.arrived(ids, now, inFlight + 1, behaviour.countIds);
        if (ids.size() > SimulatedApi.MAX_IDS) {
            return new Refusal(400, "{\"error\":\"at most " + SimulatedApi.MAX_IDS + " ids per call\"}", 0);
        }
        Outage outage = behaviour.outage;
        if (outage != null) {
            recorder.failed();
            return outage.hangs() ? new Hang() : new Refusal(outage.status(), outage.body(), 0);
        }
        if (inFlight >= limits.capacity(behaviour.capacity, now)) {
            return throttle(0);
        }
        RateLimit rate = behaviour.rateLimit;
        if (rate != null && !limits.takeToken(rate, now)) {
            return throttle(rate.retryAfterSeconds());
        }
        inFlight++;
        long delay = limits.queue(behaviour.workers, latency(ids).toNanos(), now);
        boolean fails = random.nextDouble() < behaviour.failureShare || holdsAny(ids, behaviour.failingIds);
        return new Accepted(now, delay, fails, fails ? List.of() : customers(ids));
    }

    /** Comes before the reply is sent, so a caller who has read a reply finds its slot free and its call recorded. */
    synchronized void finish(Accepted call) {
        inFlight--;
        if (call.fails()) {
            recorder.failed();
        } else {
            recorder.answered(call.customers(), nanoClock.getAsLong() - call.arrivedAt(), behaviour.countIds);
        }
    }

    private Refusal throttle(int retryAfterSeconds) {
        recorder.refused();
        return new Refusal(429, "{\"error\":\"too many requests\"}", retryAfterSeconds);
    }

    private Duration latency(List<String> ids) {
        if (holdsAny(ids, behaviour.slowIds)) {
            return behaviour.slowLatency;
        }
        return random.nextDouble() < behaviour.tailShare ? behaviour.tailLatency : behaviour.latency;
    }

    private static boolean holdsAny(List<String> ids, Set<String> special) {
        return !special.isEmpty() && ids.stream().anyMatch(special::contains);
    }

    private List<SampleCustomer> customers(List<String> ids) {
        List<SampleCustomer> customers = new ArrayList<>(ids.size());
        for (String id : ids) {
            if (!behaviour.unknownIds.contains(id)) {
                SampleCustomer customer = SampleCustomer.of(id, behaviour.generation);
                customers.add(behaviour.overlongIds.contains(id) ? withOverlongName(customer) : customer);
            }
        }
        return customers;
    }

    private static SampleCustomer withOverlongName(SampleCustomer customer) {
        return new SampleCustomer(
                customer.custId(), customer.city(), customer.name() + "长".repeat(40), customer.tel(), customer.age());
    }

    synchronized void change(UnaryOperator<Behaviour> change) {
        Behaviour next = change.apply(behaviour);
        if (next.seed != behaviour.seed) {
            random = new SplittableRandom(next.seed);
        }
        behaviour = next;
    }

    synchronized Behaviour behaviour() {
        return behaviour;
    }

    synchronized CallRecord record() {
        return recorder.snapshot(inFlight);
    }

    synchronized int timesAsked(String id) {
        return recorder.asked.count(id);
    }

    synchronized int timesAnswered(String id) {
        return recorder.answered.count(id);
    }

    synchronized void resetRecord() {
        recorder = new Recorder();
        random = new SplittableRandom(behaviour.seed);
        limits.restartSchedule();
    }
}
