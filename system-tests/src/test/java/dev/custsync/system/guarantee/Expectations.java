package dev.custsync.system.guarantee;

import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Where a test's outcome may differ from "every row done, with the right values, and asked for once". */
public final class Expectations {

    final Set<String> notFound = new HashSet<>();
    final Set<String> failed = new HashSet<>();
    private final Set<Guarantee> broken = EnumSet.noneOf(Guarantee.class);
    private final Set<Guarantee> unjudged = EnumSet.noneOf(Guarantee.class);
    String mayBePending = "FALSE";
    String doneBefore = "FALSE";
    long repeatedCalls;
    boolean witnesses;
    int oldestGeneration;
    int newestGeneration;
    long overtakers = 5_000;

    /** Exactly these end as not found. Proving that takes witnesses. */
    public Expectations notFound(Collection<String> ids) {
        notFound.addAll(ids);
        return witnesses();
    }

    /** Exactly these end as failed. A NULL id is written as null. */
    public Expectations failed(Collection<String> ids) {
        failed.addAll(ids);
        return witnesses();
    }

    /** Rows of cust_info that meet this SQL condition need not end. */
    public Expectations pending(String where) {
        mayBePending = where;
        return this;
    }

    /** Rows of cust_info that meet this SQL condition were marked by the test, and need have no details. */
    public Expectations doneBefore(String where) {
        doneBefore = where;
        return this;
    }

    /** At most so many calls may return customers who had been returned before. */
    public Expectations repeatedCalls(long atMost) {
        repeatedCalls = atMost;
        return this;
    }

    /** Any call may hold one customer who had been returned before, as it must after a failure. */
    public Expectations witnesses() {
        witnesses = true;
        return this;
    }

    /** Each stored customer is of one of these generations of the API's data. */
    public Expectations generations(int oldest, int newest) {
        oldestGeneration = oldest;
        newestGeneration = newest;
        return this;
    }

    /** At most so many older rows are stored between a new customer's arrival and its own details. */
    public Expectations overtakers(long atMost) {
        overtakers = atMost;
        return this;
    }

    /** The test breaks what these rest on, and fails unless their checkers notice. */
    public Expectations broken(Guarantee... guarantees) {
        broken.addAll(List.of(guarantees));
        return this;
    }

    /** For a test whose tables or API these checkers cannot read. It judges by its own assertions. */
    public Expectations unjudged(Guarantee... guarantees) {
        unjudged.addAll(List.of(guarantees));
        return this;
    }

    /** How the evidence differs from what was expected. */
    public List<String> surprises(Evidence evidence) {
        List<String> surprises = new ArrayList<>();
        for (Guarantee guarantee : EnumSet.complementOf(EnumSet.copyOf(unjudged))) {
            List<String> violations = guarantee.violations(evidence);
            if (violations.isEmpty() == broken.contains(guarantee)) {
                surprises.add(guarantee + (violations.isEmpty() ? " was broken unnoticed" : ": " + violations));
            }
        }
        return surprises;
    }
}
