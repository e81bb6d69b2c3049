package dev.custsync.producer.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LingerTest {

    private static final long MILLI = 1_000_000;

    private final Linger linger = new Linger(10, Duration.ofSeconds(1), 0);

    @Test
    void aLoneRowGoesAtOnceAndTheNextWaitsForTheLingerOrAFullBatch() {
        assertThat(linger.take(1, 0)).isEqualTo(1);
        assertThat(linger.take(9, MILLI)).isZero();
        assertThat(linger.nanosUntilDue(9, MILLI)).isEqualTo(999 * MILLI);
        assertThat(linger.take(23, 2 * MILLI)).isEqualTo(20);
        assertThat(linger.take(3, 1_000 * MILLI)).isEqualTo(3);
    }

    @Test
    void aHundredRowsASecondFillNineTenthsOfEachCall() {
        int waiting = 0;
        int calls = 0;
        for (int row = 0; row < 6_000; row++) {
            int taken = linger.take(++waiting, MILLI * 10 * row);
            waiting -= taken;
            calls += (taken + 9) / 10;
        }

        assertThat(6_000.0 / calls).isGreaterThanOrEqualTo(9);
    }
}
