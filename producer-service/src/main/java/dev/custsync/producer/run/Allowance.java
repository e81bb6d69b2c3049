package dev.custsync.producer.run;

import dev.custsync.model.ReplicaState;
import dev.custsync.producer.dispatch.Dispatcher;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.settings.Settings;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the user's {@code runs.*} limits leave for the next step. Only the runner's thread calls it. */
final class Allowance {

    private static final double SECONDS_SAVED_UP = 0.2;

    private final Settings.Runs limits;
    private final int batchSize;
    private final StateStore fenced;
    private final ControlFeed feed;
    private final @Nullable DailyBudget budget;
    private Map<String, ReplicaState.Enrichment> replicas;
    private LocalDate today = LocalDate.now(ZoneOffset.UTC);
    private long saved;
    private volatile boolean overdrawn;

    /** Starts empty, so that restarts do not add up to a higher rate. */
    private double pacedRows;

    private long pacedAt = System.nanoTime();

    Allowance(Surroundings around, StateStore fenced, State state) {
        this.limits = around.settings().runs();
        this.batchSize = around.settings().api().batchSize();
        this.fenced = fenced;
        this.feed = around.feed();
        Long callsPerDay = limits.maxCallsPerDay();
        this.budget = callsPerDay == null ? null : new DailyBudget(callsPerDay, state.budgetDay(), state.budgetCalls());
        this.saved = state.budgetCalls();
        this.replicas = feed.replicas(ReplicaState.Enrichment.class);
    }

    void update(long queuedCalls) {
        Long pace = limits.maxRowsPerSecond();
        if (pace != null) {
            long now = System.nanoTime();
            pacedRows = Math.min(batchSize + pace * SECONDS_SAVED_UP, pacedRows + pace * (now - pacedAt) / 1e9);
            pacedAt = now;
        }
        if (budget != null) {
            today = LocalDate.now(ZoneOffset.UTC);
            budget.turnTo(today, queuedCalls);
            budget.spend(newExtraCalls());
            overdrawn = budget.isOverdrawn(queuedCalls);
            save(budget.spent());
        }
    }

    long rows() {
        long byPace = limits.maxRowsPerSecond() == null ? Long.MAX_VALUE : (long) pacedRows;
        return budget == null ? byPace : Math.min(byPace, budget.left() * batchSize);
    }

    boolean isSpentForToday() {
        return budget != null && budget.left() == 0;
    }

    /** Safe from any thread. */
    boolean isOverdrawn() {
        return overdrawn;
    }

    /** Records the calls before they are queued, so that a crash can waste a part of the budget but never exceed it. */
    void reserve(int rows) {
        if (budget != null) {
            save(budget.spent() + Math.min(budget.left(), (rows + batchSize - 1) / batchSize));
        }
    }

    void spend(Dispatcher.Sent sent) {
        pacedRows -= sent.rows();
        if (budget != null) {
            budget.spend(sent.calls());
            save(budget.spent());
        }
    }

    private long newExtraCalls() {
        Map<String, ReplicaState.Enrichment> before = replicas;
        replicas = feed.replicas(ReplicaState.Enrichment.class);
        return replicas.entrySet().stream()
                .mapToLong(now -> now.getValue().extraRunCalls()
                        - before.getOrDefault(now.getKey(), now.getValue()).extraRunCalls())
                .sum();
    }

    private void save(long calls) {
        if (calls != saved) {
            fenced.saveBudget(today, calls);
            saved = calls;
        }
    }
}
