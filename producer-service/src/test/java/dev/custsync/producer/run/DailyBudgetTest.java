package dev.custsync.producer.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import org.junit.jupiter.api.Test;

class DailyBudgetTest {

    private static final LocalDate MONDAY = LocalDate.of(2027, 1, 4);

    private final DailyBudget budget = new DailyBudget(100, MONDAY, 70);

    @Test
    void whatWasSpentBeforeARestartStaysSpentEvenIfTheClockStepsBack() {
        budget.turnTo(MONDAY, 0);
        budget.turnTo(MONDAY.minusDays(1), 0);

        assertThat(budget.left()).isEqualTo(30);
    }

    @Test
    void callsThatAreStillQueuedAtMidnightCountAgainstTheNewDay() {
        budget.turnTo(MONDAY.plusDays(1), 40);

        assertThat(budget.left()).isEqualTo(60);
    }

    @Test
    void queuedCallsAreHeldOnlyOnceRetriesHaveUsedTheirPart() {
        budget.spend(30);
        assertThat(budget.isOverdrawn(20)).isFalse();

        budget.spend(20);
        assertThat(budget.isOverdrawn(20)).isTrue();
    }
}
