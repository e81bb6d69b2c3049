package dev.custsync.sandbox.api;

import dev.custsync.sandbox.customers.SampleCustomer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds a {@link CallRecord}. Not thread-safe. */
final class Recorder {
    private static final long SECOND = Duration.ofSeconds(1).toNanos();

    final IdCounts asked = new IdCounts();
    final IdCounts answered = new IdCounts();

    private final long[] bySize = new long[SimulatedApi.MAX_IDS + 2];
    private final Deque<Long> lastSecond = new ArrayDeque<>();
    private long refusedCalls;
    private long failedCalls;
    private long answeredCalls;
    private long repeatedCalls;
    private long idsAsked;
    private long idsAnswered;
    private long answerNanos;
    private int highestInFlight;
    private int highestPerSecond;
    private @Nullable Instant firstCallAt;

    void arrived(List<String> ids, long now, int inFlight, boolean countIds) {
        if (firstCallAt == null) {
            firstCallAt = Instant.now();
        }
        bySize[Math.min(ids.size(), bySize.length - 1)]++;
        idsAsked += ids.size();
        if (countIds) {
            ids.forEach(asked::add);
        }
        lastSecond.addLast(now);
        while (now - lastSecond.getFirst() >= SECOND) {
            lastSecond.removeFirst();
        }
        highestPerSecond = Math.max(highestPerSecond, lastSecond.size());
        highestInFlight = Math.max(highestInFlight, inFlight);
    }

    void refused() {
        refusedCalls++;
    }

    void failed() {
        failedCalls++;
    }

    void answered(List<SampleCustomer> customers, long nanos, boolean countIds) {
        answeredCalls++;
        answerNanos += nanos;
        idsAnswered += customers.size();
        if (countIds) {
            boolean repeated = false;
            for (SampleCustomer customer : customers) {
                repeated |= answered.add(customer.custId());
            }
            repeatedCalls += repeated ? 1 : 0;
        }
    }

    CallRecord snapshot(int inFlight) {
        return new CallRecord(
                Arrays.stream(bySize).sum(),
                refusedCalls,
                bySize[bySize.length - 1],
                failedCalls,
                answeredCalls,
                repeatedCalls,
                idsAsked,
                asked.distinct(),
                idsAnswered,
                answered.distinct(),
                Arrays.stream(bySize).boxed().toList(),
                inFlight,
                highestInFlight,
                highestPerSecond,
                firstCallAt,
                Duration.ofNanos(answerNanos / Math.max(1, answeredCalls)));
    }
}
