package dev.custsync.enrichment.limit;

import dev.custsync.enrichment.limit.AdaptiveLimit.Result;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** An API in a {@link Simulation}. Times are in seconds. */
@FunctionalInterface
interface ModelApi {

    record Reply(Result result, double after, double retryAfter) {}

    Reply call(double now, Random random);

    static ModelApi answeringIn(double latency) {
        return (now, random) -> new Reply(Result.ANSWERED, latency, 0);
    }

    static ModelApi longTail() {
        return (now, random) -> new Reply(Result.ANSWERED, random.nextInt(100) == 0 ? 5 : 0.05, 0);
    }

    /** Log-normal latencies with the given mean. */
    static ModelApi noisy(double mean, double sigma) {
        return (now, random) ->
                new Reply(Result.ANSWERED, mean * Math.exp(sigma * random.nextGaussian() - sigma * sigma / 2), 0);
    }

    default ModelApi refusingAbove(int capacity) {
        return above(now -> capacity, new Reply(Result.THROTTLED, 0, 0));
    }

    default ModelApi above(DoubleUnaryOperator capacity, Reply refusal) {
        PriorityQueue<Double> ends = new PriorityQueue<>();
        return (now, random) -> {
            while (!ends.isEmpty() && ends.peek() <= now) {
                ends.poll();
            }
            if (ends.size() >= capacity.applyAsDouble(now)) {
                return refusal;
            }
            Reply reply = call(now, random);
            ends.add(now + reply.after());
            return reply;
        };
    }

    default ModelApi queueingFor(int workers) {
        PriorityQueue<Double> ends = new PriorityQueue<>();
        return (now, random) -> {
            double begin = ends.size() < workers ? now : Math.max(now, ends.poll());
            Reply reply = call(begin, random);
            ends.add(begin + reply.after());
            return new Reply(reply.result(), begin + reply.after() - now, 0);
        };
    }

    default ModelApi tokenBucket(double perSecond, int burst, double retryAfter) {
        double[] fullAt = {0};
        return (now, random) -> {
            if (fullAt[0] - now > (burst - 1) / perSecond) {
                return new Reply(Result.THROTTLED, 0, retryAfter);
            }
            fullAt[0] = Math.max(fullAt[0], now) + 1 / perSecond;
            return call(now, random);
        };
    }

    /** Its Retry-After, if any, is the rest of the window in whole seconds. The windows start at a random phase. */
    default ModelApi fixedWindow(int calls, double seconds, boolean retryAfter) {
        double[] end = {Double.NaN};
        int[] used = {0};
        return (now, random) -> {
            if (Double.isNaN(end[0])) {
                end[0] = now + random.nextDouble() * seconds;
            }
            while (now >= end[0]) {
                end[0] += seconds;
                used[0] = 0;
            }
            return used[0]++ < calls
                    ? call(now, random)
                    : new Reply(Result.THROTTLED, 0, retryAfter ? Math.ceil(end[0] - now) : 0);
        };
    }

    default ModelApi failing(double share) {
        return (now, random) -> random.nextDouble() < share ? new Reply(Result.FAILED, 0, 0) : call(now, random);
    }

    default ModelApi between(double from, double to, ModelApi other) {
        return (now, random) -> (now >= from && now < to ? other : this).call(now, random);
    }
}
