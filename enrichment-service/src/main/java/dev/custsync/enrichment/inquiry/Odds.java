package dev.custsync.enrichment.inquiry;

import java.time.Duration;

/**
 * How often a call fails through no fault of its ids, and so how often a customer must fail alone before chance is ruled
 * out. First calls overstate that rate, as they hold the bad ids too; calls for a witness alone measure it cleanly, but
 * cost money. The lower of the two estimates counts.
 */
final class Odds {

    private static final double WRONG_VERDICTS = 1e-7;
    private static final int FEWEST_STRIKES = 4;
    private static final int MOST_STRIKES = 30;
    private static final int STRIKES_WORTH_A_WITNESS = 8;
    private static final long WITNESS_MEMORY = Duration.ofSeconds(10).toNanos();

    /** A rate over about the last 30 calls. It starts at one in two, and stays cautious while it has seen few. */
    private static final class FailureRate {
        private static final double MEMORY = 0.97;
        private double failures;
        private double calls;

        void add(boolean failed) {
            failures = failures * MEMORY + (failed ? 1 : 0);
            calls = calls * MEMORY + 1;
        }

        int strikes() {
            double rate = (failures + 0.5) / (calls + 1);
            double needed = Math.ceil(Math.log(WRONG_VERDICTS) / Math.log(rate));
            return (int) Math.max(FEWEST_STRIKES, Math.min(MOST_STRIKES, needed));
        }
    }

    private final FailureRate firstCalls = new FailureRate();
    private FailureRate witnessCalls = new FailureRate();
    private long witnessedAt;

    void add(Call call, boolean failed, long now) {
        if (call.isWitnessOnly()) {
            recentWitnessCalls(now).add(failed);
            witnessedAt = now;
        } else if (call.first) {
            firstCalls.add(failed);
        }
    }

    int strikesNeeded(long now) {
        return Math.min(firstCalls.strikes(), recentWitnessCalls(now).strikes());
    }

    /** Whether calls for a witness could spare many strikes. */
    boolean wantWitnesses() {
        return firstCalls.strikes() > STRIKES_WORTH_A_WITNESS;
    }

    private FailureRate recentWitnessCalls(long now) {
        if (witnessCalls.calls > 0 && now - witnessedAt > WITNESS_MEMORY) {
            witnessCalls = new FailureRate();
        }
        return witnessCalls;
    }
}
