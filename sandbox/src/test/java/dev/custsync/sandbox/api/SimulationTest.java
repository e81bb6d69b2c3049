package dev.custsync.sandbox.api;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour.Phase;
import dev.custsync.sandbox.api.Simulation.Accepted;
import dev.custsync.sandbox.api.Simulation.Refusal;
import dev.custsync.sandbox.customers.SampleCustomer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SimulationTest {
    private Duration now = Duration.ZERO;
    private final Simulation simulation = new Simulation(() -> now.toNanos());

    @Test
    void capacityFollowsItsScheduleAndGoesRound() {
        simulation.change(api -> api.capacitySchedule(new Phase(2, ofSeconds(10)), new Phase(5, ofSeconds(10))));

        assertThat(acceptedAt(ofSeconds(5), 8)).isEqualTo(2);
        assertThat(acceptedAt(ofSeconds(15), 8)).isEqualTo(5);
        assertThat(acceptedAt(ofSeconds(25), 8)).isEqualTo(2);
        assertThat(simulation.record().refused()).isEqualTo(15);
        assertThat(simulation.record().highestInFlight()).isEqualTo(6);
    }

    @Test
    void theRateLimitRefillsWithTime() {
        simulation.change(api -> api.rateLimit(10));

        assertThat(acceptedAt(ofMillis(0), 20)).isEqualTo(10);
        assertThat(acceptedAt(ofMillis(500), 20)).isEqualTo(5);
        assertThat(acceptedAt(ofSeconds(30), 20)).isEqualTo(10);
    }

    @Test
    void workersQueueWhatTheyCannotServe() {
        simulation.change(api -> api.latency(ofMillis(100)).workers(2));

        assertThat(IntStream.range(0, 5).mapToObj(call -> delay("a")))
                .containsExactly(ofMillis(100), ofMillis(100), ofMillis(200), ofMillis(200), ofMillis(300));
        now = ofSeconds(1);
        assertThat(delay("a")).isEqualTo(ofMillis(100));
    }

    @Test
    void randomFailuresAndTheTailKeepTheirSharesAndRepeatWithTheSeed() {
        simulation.change(api -> api.randomFailures(0.05, 7).tail(0.2, ofSeconds(5)));
        List<Accepted> calls =
                IntStream.range(0, 10_000).mapToObj(call -> accept("a")).toList();

        assertThat(calls.stream().filter(Accepted::fails).count()).isBetween(400L, 600L);
        assertThat(calls.stream().filter(call -> call.delayNanos() > 0).count()).isBetween(1800L, 2200L);
        simulation.resetRecord();
        assertThat(IntStream.range(0, 10_000).mapToObj(call -> accept("a")).toList())
                .isEqualTo(calls);
    }

    @Test
    void chosenIdsAreUnknownFailingOverlongOrSlow() {
        simulation.change(api -> api.unknownIds(List.of("unknown"))
                .failingIds(List.of("bad"))
                .overlongIds(List.of("long"))
                .slowIds(List.of("slow"), ofSeconds(9)));

        assertThat(accept("a", "unknown").customers()).containsExactly(SampleCustomer.of("a"));
        assertThat(accept("a", "bad").fails()).isTrue();
        assertThat(accept("long").customers().get(0).name()).hasSizeGreaterThan(32);
        assertThat(delay("a", "slow")).isEqualTo(ofSeconds(9));
    }

    @Test
    void aNewGenerationChangesTheAnswer() {
        simulation.change(api -> api.generation(1));

        assertThat(accept("a").customers())
                .containsExactly(SampleCustomer.of("a", 1))
                .doesNotContain(SampleCustomer.of("a"));
    }

    @Test
    void onlyAnAnswerThatWasGivenBeforeIsARepeat() {
        simulation.change(api -> api.failingIds(List.of("bad")));
        simulation.finish(accept("C0000001", "bad"));
        simulation.finish(accept("C0000001", "C1"));
        assertThat(simulation.record().repeatedCalls()).isZero();

        simulation.finish(accept("C0000001", "C0000002"));
        simulation.finish(accept("C1"));

        CallRecord record = simulation.record();
        assertThat(record.repeatedCalls()).isEqualTo(2);
        assertThat(record.failed()).isEqualTo(1);
        assertThat(record.distinctIdsAsked()).isEqualTo(4);
        assertThat(record.distinctIdsAnswered()).isEqualTo(3);
        assertThat(simulation.timesAsked("C0000001")).isEqualTo(3);
        assertThat(simulation.timesAnswered("C0000001")).isEqualTo(2);
        assertThat(simulation.timesAsked("C9999999")).isZero();
    }

    @Test
    void theBusiestSecondMayStartAtAnyMoment() {
        acceptedAt(ofMillis(0), 1);
        acceptedAt(ofMillis(900), 3);
        acceptedAt(ofMillis(1100), 4);
        acceptedAt(ofMillis(1900), 2);

        assertThat(simulation.record().highestPerSecond()).isEqualTo(7);
    }

    /** Makes the calls at once, then finishes those that were not refused. */
    private int acceptedAt(Duration time, int calls) {
        now = time;
        List<Accepted> accepted = IntStream.range(0, calls)
                .mapToObj(call -> simulation.arrive(List.of("a")))
                .filter(fate -> !(fate instanceof Refusal))
                .map(Accepted.class::cast)
                .toList();
        accepted.forEach(simulation::finish);
        return accepted.size();
    }

    private Accepted accept(String... ids) {
        return (Accepted) simulation.arrive(List.of(ids));
    }

    private Duration delay(String... ids) {
        return Duration.ofNanos(accept(ids).delayNanos());
    }
}
