package dev.custsync.producer.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RepeatsTest {

    private final Repeats repeats = new Repeats();

    @Test
    void sweepsThatSettleNothingComeEverMoreRarelyUntilSomethingChanges() {
        assertThat(intervalsAfter(3, 3, 3, 3, 3, 3, 3, 3, 4, 0, 0))
                .containsExactly(1, 2, 4, 8, 16, 32, 64, 64, 1, 1, 1);
    }

    private List<Integer> intervalsAfter(long... sweeps) {
        List<Integer> intervals = new ArrayList<>();
        for (long rows : sweeps) {
            repeats.finished(rows);
            intervals.add(repeats.intervals());
        }
        return intervals;
    }
}
