package dev.custsync.enrichment.inquiry;

import static dev.custsync.enrichment.inquiry.Rehearsal.ERROR;
import static dev.custsync.enrichment.inquiry.Rehearsal.FOUND;
import static dev.custsync.enrichment.inquiry.Rehearsal.MISSING;
import static dev.custsync.enrichment.inquiry.Rehearsal.WITNESS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Control;
import dev.custsync.model.Miss;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AgendaTest {

    private static final Answer FORBIDDEN =
            new Answer.Failed(CallFailedException.Kind.UNAVAILABLE, "the API has answered 403");
    private static final Answer THROTTLED =
            new Answer.Failed(CallFailedException.Kind.THROTTLED, "the API has answered 429");

    private final Rehearsal play = new Rehearsal(10);

    @Test
    void aHealthyApiIsAskedOnceForEachBatchAndLiveRowsGoFirst() {
        play.request(play.backfill, 1_000, WITNESS).request(play.live, 3).play(60, AgendaTest::healthy);

        assertThat(play.done()).isEqualTo(1_003);
        assertThat(play.calls).hasSize(101).first().isEqualTo(List.of(1_000, 1_001, 1_002));
    }

    @Property(seed = "1", tries = 25)
    void amidRandomFailuresExactlyTheBadAndTheUnknownIdsMiss(
            @ForAll Random random, @ForAll @IntRange(min = 0, max = 45) int failurePercent) {
        Rehearsal noisy = new Rehearsal(10);
        Set<Integer> bad = random.ints(8, 0, 5_000).boxed().collect(Collectors.toSet());
        Predicate<Integer> unknown = id -> id % 7 == 3 && !bad.contains(id);

        noisy.request(noisy.backfill, 5_000).play(600, ids -> {
            boolean fails = random.nextInt(100) < failurePercent || ids.stream().anyMatch(bad::contains);
            return id -> fails ? ERROR : unknown.test(id) ? MISSING : FOUND;
        });

        assertThat(noisy.outcomes).hasSize(5_000);
        assertThat(noisy.rows(Miss.Kind.FAILED)).containsExactlyInAnyOrderElementsOf(bad);
        assertThat(noisy.rows(Miss.Kind.NOT_FOUND))
                .isEqualTo(IntStream.range(0, 5_000).boxed().filter(unknown).toList());
    }

    static List<Answer> outages() {
        return List.of(ERROR, FORBIDDEN, THROTTLED, MISSING);
    }

    @ParameterizedTest
    @MethodSource("outages")
    void anOutageBlamesNobodyCostsLittleAndEndsByItself(Answer forEveryone) {
        play.request(play.backfill, 20_000).play(2, AgendaTest::healthy);
        int before = play.calls.size();

        play.play(300, ids -> id -> forEveryone);
        assertThat(play.calls.size() - before).isLessThan(200);
        assertThat(play.agenda.outage()).isPresent();

        play.play(25, AgendaTest::healthy);
        assertThat(play.agenda.outage()).isEmpty();
        assertThat(play.unfinishedJobs).isZero();
        assertThat(play.done()).isEqualTo(play.outcomes.size()).isGreaterThan(19_900);
    }

    @Property(seed = "1", tries = 25)
    void anApiThatKeepsGoingDownAndComingBackBlamesNobody(@ForAll Random random) {
        Rehearsal flapping = new Rehearsal(10);
        flapping.request(flapping.backfill, 30, WITNESS);
        for (int flap = 0; flap < 200; flap++) {
            flapping.request(flapping.live, 1 + random.nextInt(20), WITNESS);
            flapping.play(random.nextDouble(), ids -> id -> ERROR).play(random.nextDouble() / 3, AgendaTest::healthy);
        }
        flapping.play(60, AgendaTest::healthy);

        assertThat(flapping.unfinishedJobs).isZero();
        assertThat(flapping.done()).isPositive().isEqualTo(flapping.outcomes.size());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 10})
    void whenOnlyBadIdsAreLeftAWitnessConvictsThem(int batchSize) {
        Rehearsal leftovers = new Rehearsal(batchSize);

        leftovers
                .request(leftovers.backfill, 60, WITNESS)
                .play(60, ids -> id -> ids.equals(List.of(-1)) ? FOUND : ERROR);

        assertThat(leftovers.rows(Miss.Kind.FAILED)).hasSize(60);
        assertThat(leftovers.calls.size()).isLessThan(60 * 15);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10})
    void unknownIdsAreBelievedOnlyBesideAWitness(int batchSize) {
        Rehearsal strangers = new Rehearsal(batchSize);

        strangers.request(strangers.backfill, 3_000, WITNESS).play(600, ids -> id -> id < 0 ? FOUND : MISSING);

        assertThat(strangers.rows(Miss.Kind.NOT_FOUND)).hasSize(3_000);
        assertThat(strangers.calls.size()).isLessThan(batchSize == 1 ? 7_000 : 400);
    }

    @ParameterizedTest
    @MethodSource("outages")
    void withoutAnyWitnessNobodyIsMarkedAndSpendingSlowsToAProbe(Answer forEveryone) {
        play.request(play.backfill, 20_000).play(600, ids -> id -> forEveryone);

        assertThat(play.outcomes).isEmpty();
        assertThat(play.calls.size()).isLessThan(200);
    }

    @Test
    void aFirstStretchOfUnknownIdsDoesNotHideTheKnownOnesBehindIt() {
        play.request(play.backfill, 10_000).play(60, ids -> id -> id < 5_000 ? MISSING : FOUND);

        assertThat(play.done()).isEqualTo(5_000);
        assertThat(play.rows(Miss.Kind.NOT_FOUND)).hasSize(5_000);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void unknownIdsEndTheirCallsWhereTheApiTakesFewerIdsThanABatch(int most) {
        play.request(play.backfill, 50, WITNESS)
                .play(600, ids -> id -> ids.size() > most ? ERROR : id < 0 ? FOUND : MISSING);

        assertThat(play.unfinishedJobs).isZero();
        assertThat(play.rows(Miss.Kind.NOT_FOUND)).hasSize(most == 1 ? 0 : 50);
        assertThat(play.rows(Miss.Kind.FAILED)).isEmpty();
    }

    @Test
    void anIdThatTheApiForbidsStaysPendingAndCostsItsNeighboursNothing() {
        play.request(play.backfill, 100).play(60, ids -> id -> ids.contains(42) ? FORBIDDEN : FOUND);

        assertThat(play.unfinishedJobs).isZero();
        assertThat(play.outcomes).hasSize(99).doesNotContainKey(42);
    }

    @Test
    void anItemThatFailsByItselfIsAskedForAgainAlone() {
        play.request(play.backfill, 10).play(60, ids -> id -> id == 4 && ids.size() > 1 ? ERROR : FOUND);

        assertThat(play.done()).isEqualTo(10);
        assertThat(play.calls).hasSize(2).last().isEqualTo(List.of(4));
    }

    @Test
    void aCancelledRunBuysNothingMoreWhileLiveRowsGoOn() {
        play.request(play.backfill, 1_000).request(play.live, 10);
        play.agenda.obey(new Control(1, false, null, null, false, Set.of(1L), 0));

        play.play(60, AgendaTest::healthy);

        assertThat(play.unfinishedJobs).isZero();
        assertThat(play.calls).hasSize(1);
    }

    @Test
    void noCallStartsOnceTheLeaseHasRunOut() {
        play.backfill.lease(Rehearsal.SECOND / 20);

        play.request(play.backfill, 10_000).play(60, AgendaTest::healthy);

        assertThat(play.calls).hasSize(Breaker.FRUITLESS_CALLS);
    }

    @Test
    void anAbandonedLaneFinishesOnlyTheJobsThatHaveBeenPaidFor() {
        play.request(play.backfill, 20).play(0.105, ids -> id -> id < 9 ? FOUND : ERROR);
        play.agenda.remove(play.backfill);
        play.play(1, AgendaTest::healthy);

        play.backfill.abandon();

        assertThat(play.done()).isEqualTo(9);
        assertThat(play.unfinishedJobs).isEqualTo(1);
    }

    private static Function<Integer, Answer> healthy(List<Integer> ids) {
        return id -> ids.contains(id) ? FOUND : MISSING;
    }
}
