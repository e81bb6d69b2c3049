package dev.custsync.producer.admin.status;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpeedTest {

    private static final long SECOND = 1_000_000_000;

    private final Speed speed = new Speed();

    @Test
    void replicasThatComeAndGoAddOnlyWhatTheyDoMeanwhile() {
        speed.heard(Map.of("old", 5_000L), 0);
        speed.heard(Map.of("old", 5_100L, "new", 9_000L), SECOND);
        speed.heard(Map.of("new", 9_100L), 2 * SECOND);

        assertThat(speed.perSecond(2 * SECOND)).isEqualTo(100);
    }

    @Test
    void theIdleTimeBeforeWorkDoesNotCountAndTheSpeedFallsToZeroAfterIt() {
        LongStream.rangeClosed(0, 8).forEach(second -> speed.heard(Map.of("a", 0L), second * SECOND));
        speed.heard(Map.of("a", 500L), 9 * SECOND);
        assertThat(speed.perSecond(9 * SECOND)).isEqualTo(500);

        LongStream.rangeClosed(10, 21).forEach(second -> speed.heard(Map.of("a", 500L), second * SECOND));
        assertThat(speed.perSecond(21 * SECOND)).isZero();
    }
}
