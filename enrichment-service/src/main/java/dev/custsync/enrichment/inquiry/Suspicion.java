package dev.custsync.enrichment.inquiry;

/**
 * A customer whose call of its own has gone wrong. That counts only once a later call has succeeded.
 *
 * @param lastCall the number of the last call that had started by then
 */
record Suspicion(Question question, Charge charge, String reason, long lastCall, long since) {

    enum Charge {
        /** Ends as failed. */
        FAILS,
        /** Ends as not found. Only where a call has no room for a witness. */
        ABSENT,
        /** Fails in a way that is never a customer's fault, so it ends without a verdict. */
        UNREACHABLE
    }

    Subject subject() {
        return question.subjects.get(0);
    }
}
