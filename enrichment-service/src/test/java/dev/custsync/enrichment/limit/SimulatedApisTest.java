package dev.custsync.enrichment.limit;

import static dev.custsync.enrichment.limit.ModelApi.answeringIn;
import static dev.custsync.enrichment.limit.ModelApi.longTail;
import static dev.custsync.enrichment.limit.ModelApi.noisy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.enrichment.limit.AdaptiveLimit.Result;
import dev.custsync.enrichment.limit.ModelApi.Reply;
import dev.custsync.enrichment.limit.Simulation.Traffic;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** All times are simulated, so each figure follows from the seed alone. Each run includes its start. */
@ParameterizedClass
@MethodSource("seeds")
record SimulatedApisTest(long seed) {

    private static final Reply REFUSAL = new Reply(Result.THROTTLED, 0, 0);
    private static final Reply ERROR = new Reply(Result.FAILED, 0, 0);

    static LongStream seeds() {
        return LongStream.rangeClosed(1, 3);
    }

    @ParameterizedTest
    @CsvSource({
        "0.1, 200, 20, 0.96",
        "0.1, 250, 20, 0.96",
        "0.1, 2, 60, 0.97",
        "0.1, 1, 60, 0.97",
        "0.005, 20, 10, 0.8", // a sixth of each slot's time goes to the network
        "3, 30, 60, 0.95",
        "3, 200, 90, 0.9"
    })
    void findsASteadyCapacity(double latency, int capacity, double seconds, double share) {
        assertReaches(simulate(answeringIn(latency).refusingAbove(capacity)).run(seconds), share * capacity / latency);
    }

    @Test
    void findsTheCapacityOfADistantApi() {
        Traffic traffic =
                simulate(answeringIn(0.1).refusingAbove(200)).roundTrip(0.03).run(20);
        assertReaches(traffic, 0.96 * 200 / 0.13);
    }

    @Test
    void takesNoLongTailForAQueue() {
        assertReaches(simulate(longTail().refusingAbove(200)).run(40), 0.97 * 2010);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.5, 1})
    void takesNoNoiseForAQueue(double sigma) {
        assertReaches(simulate(noisy(0.1, sigma).refusingAbove(100)).run(30), 0.9 * 1000);
    }

    /** A fixed 40 is the most that is never refused, and gives 400 calls a second. */
    @Test
    void followsAShiftingCapacity() {
        assertReaches(
                simulate(answeringIn(0.1).above(SimulatedApisTest::shifting, REFUSAL))
                        .run(30),
                2.8 * 400);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 40, 20", "0.1, 40, 200", "0.005, 10, 10", "3, 40, 600", "0.1, 2, 300"})
    void fillsAQueueingApiAtNoMoreThanTwiceItsLatency(double latency, int workers, double seconds) {
        Traffic traffic = simulate(answeringIn(latency).queueingFor(workers)).run(seconds);
        assertReaches(traffic, 0.95 * workers / latency);
        assertThat(traffic.meanLatency()).isLessThan(2 * latency);
    }

    @Test
    void seesAQueueThroughNoise() {
        Traffic traffic = simulate(noisy(0.1, 0.5).queueingFor(40)).run(30);
        assertReaches(traffic, 0.9 * 400);
        assertThat(traffic.meanLatency()).isLessThan(0.2);
    }

    @Test
    void keepsTwoCoresBusyWhenTheLatencyIsOnlyOurOwnWork() {
        assertReaches(simulate(noisy(0.0004, 1).queueingFor(2)).run(8), 0.95 * 5000);
    }

    @Test
    void acceptsThatAnApiHasBecomeSlowerForGood() {
        ModelApi api = answeringIn(0.1).between(10, 40, answeringIn(0.3)).refusingAbove(100);
        assertReaches(simulate(api).run(40).from(10), 0.85 * 100 / 0.3);
    }

    /** Each refusal wastes the second that it asks for, less what the bucket saves up. */
    @ParameterizedTest
    @CsvSource({"300, 20, 0.98", "1500, 60, 0.98", "30, 60, 0.9", "10, 60, 0.87", "10, 120, 0.9"})
    void findsTheRateOfATokenBucketWithRetryAfter(int burst, double seconds, double share) {
        assertReaches(simulate(answeringIn(0.1).tokenBucket(300, burst, 1)).run(seconds), share * 300);
    }

    @ParameterizedTest
    @CsvSource({"300, 1, 60, 0.88", "300, 1, 120, 0.9", "10, 1, 300, 0.95", "600, 60, 1200, 0.98"})
    void findsTheRateOfAFixedWindowWithRetryAfter(int calls, double window, double seconds, double share) {
        assertReaches(
                simulate(answeringIn(0.1).fixedWindow(calls, window, true)).run(seconds), share * calls / window);
    }

    @ParameterizedTest
    @CsvSource({"0.1, 30, 60", "0.005, 30, 60", "0.1, 300, 90"})
    void findsTheRateOfATokenBucketWithoutRetryAfter(double latency, int burst, double seconds) {
        assertReaches(simulate(answeringIn(latency).tokenBucket(300, burst, 0)).run(seconds), 0.97 * 300);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.1, 0.005})
    void findsTheRateOfAFixedWindowWithoutRetryAfter(double latency) {
        assertReaches(simulate(answeringIn(latency).fixedWindow(300, 1, false)).run(60), 0.95 * 300);
    }

    @Test
    void probesRarelyWhenACapacityComesWithRetryAfter() {
        ModelApi api = answeringIn(0.1).above(now -> 50, new Reply(Result.THROTTLED, 0, 1));
        assertReaches(simulate(api).run(120), 0.8 * 500);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void usesMaxRateAndNeverExceedsItInAnySecond(int replicas) {
        ModelApi api = answeringIn(0.1).fixedWindow(300, 1, true).tokenBucket(300, 30, 1);
        Traffic traffic = simulate(api).replicas(replicas).maxRate(300).run(120);
        assertReaches(traffic, 0.98 * 300);
        assertThat(traffic.unansweredShare()).isZero();
        assertThat(traffic.busiestSecond()).isLessThanOrEqualTo(300);
    }

    @ParameterizedTest
    @CsvSource({"0.01, 0.97", "0.1, 0.9", "0.3, 0.8"})
    void isNotHeldDownByErrorsThatHaveNothingToDoWithLoad(double errors, double share) {
        Traffic traffic =
                simulate(answeringIn(0.1).refusingAbove(100).failing(errors)).run(30);
        assertThat(traffic.answersPerSecond()).isGreaterThan(share * 1000);
        assertThat(traffic.unansweredShare()).isLessThan(errors + 0.02);
    }

    @Test
    void keepsGoingWhenRefusalsHaveNothingToDoWithLoad() {
        ModelApi api = (now, random) -> random.nextInt(10) == 0 ? REFUSAL : new Reply(Result.ANSWERED, 0.02, 0);
        assertThat(simulate(api).run(120).from(60).answersPerSecond()).isGreaterThan(10);
    }

    @Test
    void takesErrorsForRefusalsWhenTheyComeWithLoad() {
        assertReaches(
                simulate(answeringIn(0.1).above(SimulatedApisTest::shifting, ERROR))
                        .run(30),
                2.8 * 400);
        assertReaches(simulate(answeringIn(0.1).above(now -> 4, ERROR)).run(60), 0.97 * 40);
    }

    @Test
    void takesTimeoutsForRefusalsWhenTheyComeWithLoad() {
        ModelApi api = answeringIn(0.1).above(now -> 20, new Reply(Result.FAILED, 2, 0));
        assertReaches(simulate(api).run(90), 0.97 * 200);
    }

    @Test
    void isBackWithinTwoSecondsOfAnOutage() {
        ModelApi down = (now, random) -> new Reply(Result.FAILED, 0.1, 0);
        Traffic traffic = simulate(answeringIn(0.1).refusingAbove(100).between(5, 15, down))
                .run(22);
        assertReaches(traffic.from(17), 0.95 * 1000);
    }

    @Test
    void spendsLittleOnAnApiThatRefusesEverythingAndThenReturns() {
        Traffic traffic = simulate(answeringIn(0.1).refusingAbove(100).between(5, 65, (now, random) -> REFUSAL))
                .run(80);
        assertThat(traffic.calls())
                .filteredOn(call -> call.arrivedAt() > 10 && call.arrivedAt() < 65)
                .hasSizeLessThan(30);
        assertReaches(traffic.from(70), 0.75 * 1000);
    }

    @Test
    void keepsWhatItLearnedWhileThereIsNoWork() {
        Traffic traffic = simulate(answeringIn(0.1).refusingAbove(100))
                .workWhen(now -> now % 4 < 2)
                .run(40);
        assertReaches(traffic, 0.97 * 500);
    }

    @Test
    void threeReplicasShareOneCapacityAndNoneStarves() {
        Traffic traffic =
                simulate(answeringIn(0.1).refusingAbove(60)).replicas(3).run(30);
        assertReaches(traffic, 0.97 * 600);
        for (int replica = 0; replica < 3; replica++) {
            assertThat(traffic.of(replica).answersPerSecond()).isGreaterThan(0.5 * 200);
        }
    }

    @Test
    void threeReplicasFollowAShiftingCapacityAndShareARate() {
        assertReaches(
                simulate(answeringIn(0.1).above(SimulatedApisTest::shifting, REFUSAL))
                        .replicas(3)
                        .run(30),
                2.5 * 400);
        assertReaches(
                simulate(answeringIn(0.1).tokenBucket(300, 300, 1)).replicas(3).run(60), 0.98 * 300);
    }

    @Test
    void threeReplicasDoNotGetUsedToEachOthersQueue() {
        Traffic traffic = simulate(answeringIn(0.1).queueingFor(40)).replicas(3).run(120);
        assertReaches(traffic, 0.95 * 400);
        assertThat(traffic.from(90).meanLatency()).isLessThan(0.2);
    }

    private static double shifting(double now) {
        return new int[] {40, 240, 80}[(int) (now / 10) % 3];
    }

    private Simulation simulate(ModelApi api) {
        return new Simulation(api, seed);
    }

    private static void assertReaches(Traffic traffic, double answersPerSecond) {
        assertThat(traffic.answersPerSecond()).as("answers per second").isGreaterThan(answersPerSecond);
        assertThat(traffic.unansweredShare()).as("share of calls refused").isLessThan(0.02);
    }
}
