package dev.custsync.producer.run;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** {@code runs.max-calls-per-day}, by the UTC day. A call counts from the moment that it is queued. */
final class DailyBudget {

    private final long callsPerDay;
    private @Nullable LocalDate day;
    private long spent;

    DailyBudget(long callsPerDay, @Nullable LocalDate day, long spent) {
        this.callsPerDay = callsPerDay;
        this.day = day;
        this.spent = spent;
    }

    /** Calls that are still queued at midnight will be made on the new day, so they count against it. */
    void turnTo(LocalDate today, long queued) {
        if (day == null || today.isAfter(day)) {
            day = today;
            spent = queued;
        }
    }

    void spend(long calls) {
        spent += calls;
    }

    long spent() {
        return spent;
    }

    long left() {
        return Math.max(0, callsPerDay - spent);
    }

    /** Retries have used up what the queued calls were to have. */
    boolean isOverdrawn(long queued) {
        return spent - queued >= callsPerDay;
    }
}
