package dev.custsync.sandbox.api;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How the simulated API behaves. Immutable: each method returns a changed copy. Its fields are its JSON form. */
@JsonAutoDetect(fieldVisibility = JsonAutoDetect.Visibility.ANY)
public final class Behaviour implements Cloneable {
    Duration latency = Duration.ZERO;
    double tailShare;
    Duration tailLatency = Duration.ZERO;
    List<Phase> capacity = List.of();
    int workers;

    @Nullable
    RateLimit rateLimit;

    double failureShare;
    long seed;

    @Nullable
    Outage outage;

    Set<String> unknownIds = Set.of();
    Set<String> failingIds = Set.of();
    Set<String> overlongIds = Set.of();
    Set<String> slowIds = Set.of();
    Duration slowLatency = Duration.ZERO;
    int generation;
    boolean countIds = true;

    /** A stretch of time in which the API takes so many calls at once. */
    public record Phase(int capacity, Duration length) {}

    record RateLimit(double perSecond, int burst, int retryAfterSeconds) {}

    private Behaviour() {}

    /** Answers everyone at once, with no limit but ten ids per call. */
    public static Behaviour instant() {
        return new Behaviour();
    }

    public Behaviour latency(Duration latency) {
        return with(copy -> copy.latency = latency);
    }

    /** This share of calls, from 0 to 1, takes this long instead. */
    public Behaviour tail(double share, Duration latency) {
        return with(copy -> {
            copy.tailShare = share;
            copy.tailLatency = latency;
        });
    }

    /** Refuses a call at once, with 429 and no Retry-After, while this many are in flight. */
    public Behaviour capacity(int calls) {
        return capacitySchedule(new Phase(calls, Duration.ofDays(1)));
    }

    /** A capacity that goes round these phases, from the next call on. With no phases there is no limit. */
    public Behaviour capacitySchedule(Phase... phases) {
        return with(copy -> copy.capacity = List.of(phases));
    }

    /** Serves this many calls at once and queues the others, refusing none. 0 means no limit. */
    public Behaviour workers(int workers) {
        return with(copy -> copy.workers = workers);
    }

    /** A token bucket that holds one second's calls. A call that finds it empty gets 429 and Retry-After: 1. */
    public Behaviour rateLimit(int perSecond) {
        return rateLimit(perSecond, perSecond, 1);
    }

    public Behaviour rateLimit(double perSecond, int burst, int retryAfterSeconds) {
        return with(copy -> copy.rateLimit = new RateLimit(perSecond, burst, retryAfterSeconds));
    }

    /** This share of calls, from 0 to 1, gets a 500. The seed also draws the tail. */
    public Behaviour randomFailures(double share, long seed) {
        return with(copy -> {
            copy.failureShare = share;
            copy.seed = seed;
        });
    }

    public Behaviour outage(Outage outage) {
        return with(copy -> copy.outage = outage);
    }

    public Behaviour noOutage() {
        return with(copy -> copy.outage = null);
    }

    /** These ids are left out of replies. */
    public Behaviour unknownIds(Collection<String> ids) {
        return with(copy -> copy.unknownIds = Set.copyOf(ids));
    }

    /** A call that holds one of these ids gets a 500. */
    public Behaviour failingIds(Collection<String> ids) {
        return with(copy -> copy.failingIds = Set.copyOf(ids));
    }

    /** These ids get a name that is too long for the legacy column. */
    public Behaviour overlongIds(Collection<String> ids) {
        return with(copy -> copy.overlongIds = Set.copyOf(ids));
    }

    /** A call that holds one of these ids takes this long. */
    public Behaviour slowIds(Collection<String> ids, Duration latency) {
        return with(copy -> {
            copy.slowIds = Set.copyOf(ids);
            copy.slowLatency = latency;
        });
    }

    /** Answers with {@code SampleCustomer.of(id, generation)}. */
    public Behaviour generation(int generation) {
        return with(copy -> copy.generation = generation);
    }

    /** Keeps no count per id, so the record has no distinct ids and no repeats. */
    public Behaviour withoutIdCounts() {
        return with(copy -> copy.countIds = false);
    }

    private Behaviour with(Consumer<Behaviour> change) {
        try {
            Behaviour copy = (Behaviour) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
