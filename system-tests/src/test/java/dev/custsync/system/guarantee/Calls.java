package dev.custsync.system.guarantee;

import dev.custsync.model.Rate;
import dev.custsync.sandbox.api.CallRecord;
import dev.custsync.sandbox.api.SimulatedApi;
import java.util.ArrayList;
import java.util.List;

/** Judges the API's own record: guarantees 7 and 8. */
final class Calls {

    /** Calls leave evenly spaced and arrive less so, most of all on a busy machine. */
    private static final double BUNCHING = 1.25;

    private Calls() {}

    static List<String> overLimits(Evidence evidence) {
        CallRecord calls = evidence.calls();
        List<String> violations = new ArrayList<>();
        int batchSize = Integer.parseInt(setting(evidence, "batch-size", "10"));
        if (calls.callsBySize().stream().skip(batchSize + 1L).anyMatch(count -> count > 0)) {
            violations.add("calls by their number of ids were " + calls.callsBySize());
        }
        if (calls.highestInFlight() > Integer.parseInt(setting(evidence, "max-concurrency", "256"))) {
            violations.add(calls.highestInFlight() + " calls were in flight");
        }
        double rate = Rate.parse(setting(evidence, "max-rate", "1000000/s")).perSecond();
        if (calls.highestPerSecond() > rate * BUNCHING + 2) {
            violations.add(calls.highestPerSecond() + " calls arrived within a second");
        }
        return violations;
    }

    static List<String> repeated(Evidence evidence) {
        CallRecord calls = evidence.calls();
        long repeated = calls.repeatedCalls();
        if (evidence.expected().witnesses) {
            // A call that is bought again returns up to nine known customers more than a call with a witness does.
            long beyondWitnesses = calls.idsAnswered() - calls.distinctIdsAnswered() - calls.repeatedCalls();
            repeated = (beyondWitnesses + SimulatedApi.MAX_IDS - 2) / (SimulatedApi.MAX_IDS - 1);
        }
        return repeated > evidence.expected().repeatedCalls
                ? List.of(repeated + " calls were repeated, in " + calls)
                : List.of();
    }

    private static String setting(Evidence evidence, String name, String otherwise) {
        return evidence.settings()
                .getOrDefault("custsync.api." + name, otherwise)
                .toString();
    }
}
