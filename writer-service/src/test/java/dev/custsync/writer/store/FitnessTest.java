package dev.custsync.writer.store;

import static dev.custsync.writer.Outcomes.sample;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.writer.column.Mapped;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class FitnessTest {

    private static final Mapped FITS = new Mapped.Values(List.of());
    private static final Mapped TOO_LONG = new Mapped.Unfit("column tel: too long");

    private final Fitness fitness = new Fitness(() -> 7);

    @Test
    void manyBadAnswersAmongGoodOnesAreNoAlarm() {
        for (int i = 0; i < 50; i++) {
            answers(4, TOO_LONG, false);
            answers(1, FITS, false);
            assertThat(fitness.unfit()).isNull();
        }
    }

    @Test
    void theAlarmNamesTheColumnAndOneGoodCallEndsIt() {
        answers(1_000, FITS, false);
        answers(100, TOO_LONG, false);
        assertThat(fitness.unfit().reason()).contains("column tel: too long");

        answers(10, FITS, false);
        assertThat(fitness.unfit()).isNull();
    }

    @Test
    void aRetryOfTheWorstAnswersIsNoAlarm() {
        answers(500, TOO_LONG, true);
        assertThat(fitness.unfit()).isNull();
    }

    private void answers(int count, Mapped mapped, boolean held) {
        List<Entry> entries = Collections.nCopies(count, new Entry(sample(1), false, held).with(mapped));
        fitness.observe(entries);
        fitness.stored(entries);
    }
}
