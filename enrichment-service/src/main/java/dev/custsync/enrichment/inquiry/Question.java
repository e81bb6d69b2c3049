package dev.custsync.enrichment.inquiry;

import java.util.List;

/** Subjects that go into one call together, and how asking about them has gone so far. */
final class Question {

    /** Ends the case of a customer whose failures keep changing their kind. */
    static final int MOST_CONFIRMATIONS = 60;

    final List<Subject> subjects;

    /** Failed calls of these subjects, or of the question that they were split from. */
    int failures;

    /** Failures of its only subject that a successful call has followed. */
    int confirmations;

    /** How many of the last confirmations were of one {@link #charge}. */
    int strikes;

    Suspicion.Charge charge = Suspicion.Charge.FAILS;

    /** Whether a reply that finds none of them needs a witness. */
    boolean doubted;

    int throttles;
    long notBefore;

    Question(List<Subject> subjects, int failures, long notBefore) {
        this.subjects = subjects;
        this.failures = failures;
        this.notBefore = notBefore;
    }
}
