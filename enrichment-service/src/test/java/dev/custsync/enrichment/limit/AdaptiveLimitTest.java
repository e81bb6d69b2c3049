package dev.custsync.enrichment.limit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.enrichment.limit.AdaptiveLimit.Result;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class AdaptiveLimitTest {

    private static final double NO_RATE = Double.POSITIVE_INFINITY;
    private static final long SECOND = 1_000_000_000L;

    private final AdaptiveLimit limit = new AdaptiveLimit(0);

    @Test
    void allowsNoCallWithoutAShareOfTheCeiling() {
        assertThat(limit.concurrency()).isZero();
        limit.ceilings(3, NO_RATE);
        assertThat(limit.concurrency()).isEqualTo(3);
        limit.ceilings(0, 0);
        assertThat(limit.concurrency()).isZero();
    }

    @Test
    void waitsOutTheLongestRetryAfterThatItWasGiven() {
        limit.ceilings(8, NO_RATE);
        Ticket first = limit.started(0, 1);
        Ticket second = limit.started(0, 2);
        limit.ended(first, SECOND, Result.FAILED, Duration.ofSeconds(30));
        limit.ended(second, SECOND, Result.THROTTLED, Duration.ofSeconds(5));

        assertThat(limit.nanosUntilNext(SECOND)).isEqualTo(30 * SECOND);
        assertThat(limit.nanosUntilNext(31 * SECOND)).isZero();
    }

    @Test
    void capsAnAbsurdRetryAfter() {
        limit.ceilings(8, NO_RATE);
        limit.ended(limit.started(0, 1), 0, Result.THROTTLED, Duration.ofSeconds(Long.MAX_VALUE));

        assertThat(limit.nanosUntilNext(0)).isEqualTo(AdaptiveLimit.LONGEST_RETRY_AFTER.toNanos());
    }

    @Test
    void aChangedRateAppliesToTheNextCall() {
        limit.ceilings(8, 1.0 / 3600);
        limit.started(0, 1);
        assertThat(limit.nanosUntilNext(0)).isGreaterThanOrEqualTo(3600 * SECOND);

        limit.ceilings(8, 10);
        assertThat(limit.nanosUntilNext(0)).isBetween(SECOND / 20, SECOND / 9);

        limit.ceilings(8, NO_RATE);
        assertThat(limit.nanosUntilNext(0)).isZero();
    }

    @Property(tries = 100, seed = "1")
    void whateverHappensItKeepsUnderTheCeilingAndNeverStopsForGood(@ForAll long seed) {
        Random random = new Random(seed);
        long now = random.nextLong();
        AdaptiveLimit tried = new AdaptiveLimit(now);
        List<Ticket> open = new ArrayList<>();
        int ceiling = 0;
        double answered = random.nextDouble();
        for (int event = 0; event < 3_000; event++) {
            if (event % 500 == 0) {
                ceiling = random.nextInt(1, 300);
                tried.ceilings(ceiling, random.nextBoolean() ? NO_RATE : random.nextInt(1, 1000));
            }
            now += random.nextInt(3) == 0 ? 0 : (long) Math.pow(10, random.nextDouble(9));
            long wait = tried.nanosUntilNext(now);
            assertThat(tried.concurrency()).isBetween(1, ceiling);
            assertThat(wait).isBetween(0L, AdaptiveLimit.LONGEST_RETRY_AFTER.toNanos());
            if (open.isEmpty() || (open.size() < tried.concurrency() && random.nextBoolean())) {
                now += wait;
                open.add(tried.started(now, open.size() + 1));
            } else {
                Result result = random.nextDouble() < answered
                        ? Result.ANSWERED
                        : random.nextBoolean() ? Result.THROTTLED : Result.FAILED;
                Duration retryAfter = Duration.ofSeconds(result == Result.THROTTLED ? random.nextInt(2) : 0);
                tried.ended(open.remove(random.nextInt(open.size())), now, result, retryAfter);
            }
        }
    }
}
