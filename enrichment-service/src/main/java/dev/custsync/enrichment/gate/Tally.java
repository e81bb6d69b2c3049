package dev.custsync.enrichment.gate;

import static java.util.Objects.requireNonNull;

import dev.custsync.enrichment.inquiry.Call;
import dev.custsync.enrichment.limit.AdaptiveLimit;
import dev.custsync.model.Message;
import dev.custsync.model.ReplicaState;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the gate has done, for the metrics and the status. */
final class Tally {

    private final Map<AdaptiveLimit.Result, Timer> calls = new EnumMap<>(AdaptiveLimit.Result.class);
    private final LongAdder extraRunCalls = new LongAdder();

    Tally(MeterRegistry meters, Supplier<ReplicaState.Enrichment> state) {
        for (AdaptiveLimit.Result result : AdaptiveLimit.Result.values()) {
            calls.put(
                    result,
                    Timer.builder("custsync.api.calls")
                            .description("Calls to the API")
                            .tag("result", result.name().toLowerCase(Locale.ROOT))
                            .register(meters));
        }
        Gauge.builder("custsync.api.in.flight", () -> state.get().inFlight())
                .description("Calls in flight")
                .register(meters);
        Gauge.builder("custsync.api.limit", () -> state.get().limit())
                .description("Calls that this replica allows in flight")
                .register(meters);
        Gauge.builder("custsync.api.waiting", () -> state.get().waiting() == null ? 0 : 1)
                .description("1 while calls have stopped or slowed to a probe because of a failure")
                .register(meters);
    }

    void add(Call call, AdaptiveLimit.Result result, long nanos) {
        requireNonNull(calls.get(result)).record(nanos, TimeUnit.NANOSECONDS);
        if (call.isExtraForRun()) {
            extraRunCalls.increment();
        }
    }

    ReplicaState.Enrichment state(int partitions, int inFlight, int limit, ReplicaState.@Nullable Wait waiting) {
        return new ReplicaState.Enrichment(
                Message.VERSION,
                partitions,
                inFlight,
                limit,
                calls.values().stream().mapToLong(Timer::count).sum(),
                requireNonNull(calls.get(AdaptiveLimit.Result.THROTTLED)).count(),
                extraRunCalls.sum(),
                waiting);
    }
}
