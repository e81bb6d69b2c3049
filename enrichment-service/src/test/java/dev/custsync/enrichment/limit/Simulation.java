package dev.custsync.enrichment.limit;

import dev.custsync.enrichment.limit.AdaptiveLimit.Result;
import dev.custsync.enrichment.limit.ModelApi.Reply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.DoublePredicate;

/**
 * Gates that call a {@link ModelApi} in simulated time, with the flaws of real ones: the first calls take 0.3 s to get
 * out, timers fire up to 2 ms late, and about every 5 s the process stalls for 20 to 100 ms.
 */
final class Simulation {

    record Call(int replica, double arrivedAt, double endedAt, Reply reply) {}

    private record Event(double at, long order, Runnable action) {}

    /** Close enough to the end of {@code long} that nanoTime wraps around during a run. */
    private static final long ORIGIN = Long.MAX_VALUE - 5_000_000_000L;

    private static final double WARM_UP = 0.3;

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingDouble(Event::at).thenComparingLong(Event::order));
    private final List<Call> calls = new ArrayList<>();
    private final ModelApi api;
    private final Random random;
    private int replicas = 1;
    private double maxRate = Double.POSITIVE_INFINITY;
    private double oneWay = 0.0003;
    private DoublePredicate hasWork = time -> true;
    private double now = -WARM_UP;
    private long order;

    Simulation(ModelApi api, long seed) {
        this.api = api;
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
    }

    Simulation replicas(int count) {
        replicas = count;
        return this;
    }

    Simulation maxRate(double perSecond) {
        maxRate = perSecond;
        return this;
    }

    Simulation roundTrip(double seconds) {
        oneWay = seconds / 2;
        return this;
    }

    Simulation workWhen(DoublePredicate supply) {
        hasWork = supply;
        return this;
    }

    /** Time 0 is when the first call reaches the API. */
    Traffic run(double seconds) {
        for (int i = 0; i < replicas; i++) {
            new Gate(i).pump();
        }
        while (!events.isEmpty() && events.peek().at() < seconds) {
            Event event = events.poll();
            now = event.at();
            event.action().run();
        }
        return new Traffic(calls, seconds);
    }

    private void at(double time, Runnable action) {
        events.add(new Event(time, order++, action));
    }

    private long nanos() {
        return ORIGIN + (long) (now * 1e9);
    }

    private final class Gate {
        private final int replica;
        private final AdaptiveLimit limit = new AdaptiveLimit(nanos());
        private int inFlight;
        private double timerAt = Double.NEGATIVE_INFINITY;
        private double stallFrom;
        private double stallTo;
        private double sentAt;

        Gate(int replica) {
            this.replica = replica;
            limit.ceilings(256 / replicas, maxRate / replicas);
        }

        void pump() {
            while (inFlight < limit.concurrency()) {
                double wait = hasWork.test(now) ? limit.nanosUntilNext(nanos()) / 1e9 : 0.01;
                if (wait > 0) {
                    if (timerAt <= now || timerAt > now + wait + 0.002) {
                        timerAt = now + wait + random.nextDouble(0.0001, 0.002);
                        whenRunning(timerAt, this::pump);
                    }
                    return;
                }
                Ticket ticket = limit.started(nanos(), ++inFlight);
                sentAt = Math.max(sentAt, now) + 0.00003;
                whenRunning(sentAt, () -> at(now + transit(), () -> arrive(ticket)));
            }
        }

        private void arrive(Ticket ticket) {
            Reply reply = api.call(now, random);
            calls.add(new Call(replica, now, now + reply.after(), reply));
            whenRunning(now + reply.after() + transit(), () -> {
                inFlight--;
                limit.ended(ticket, nanos(), reply.result(), Duration.ofMillis((long) (reply.retryAfter() * 1000)));
                pump();
            });
        }

        private double transit() {
            return oneWay + random.nextDouble(0.0004);
        }

        private void whenRunning(double time, Runnable action) {
            at(time, () -> {
                while (now >= stallTo) {
                    stallFrom = stallTo + random.nextDouble(10);
                    stallTo = stallFrom + random.nextDouble(0.02, 0.1);
                }
                if (now >= stallFrom) {
                    at(stallTo, action);
                } else {
                    action.run();
                }
            });
        }
    }

    /** What the API saw. */
    record Traffic(List<Call> calls, double seconds) {

        Traffic from(double time) {
            return new Traffic(calls.stream().filter(c -> c.arrivedAt() >= time).toList(), seconds - time);
        }

        Traffic of(int replica) {
            return new Traffic(
                    calls.stream().filter(c -> c.replica() == replica).toList(), seconds);
        }

        double answersPerSecond() {
            return answered().size() / seconds;
        }

        double unansweredShare() {
            return 1 - (double) answered().size() / calls.size();
        }

        double meanLatency() {
            return answered().stream()
                    .mapToDouble(c -> c.reply().after())
                    .average()
                    .orElseThrow();
        }

        int busiestSecond() {
            int most = 0;
            for (int first = 0, last = 0; last < calls.size(); last++) {
                while (calls.get(last).arrivedAt() - calls.get(first).arrivedAt() >= 1) {
                    first++;
                }
                most = Math.max(most, last - first + 1);
            }
            return most;
        }

        private List<Call> answered() {
            return calls.stream()
                    .filter(c -> c.reply().result() == Result.ANSWERED)
                    .toList();
        }
    }
}
