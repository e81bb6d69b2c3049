package dev.custsync.enrichment.inquiry;

import dev.custsync.model.api.Customer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One call to make: a question, a witness, or both. */
public final class Call {

    final long number;
    final Lane lane;
    final Question question;
    final @Nullable Customer witness;

    /** Whether no call has been made for one of its jobs before. */
    final boolean first;

    Call(long number, Lane lane, Question question, @Nullable Customer witness) {
        this.number = number;
        this.lane = lane;
        this.question = question;
        this.witness = witness;
        boolean anyNew = false;
        for (Subject subject : question.subjects) {
            anyNew |= !subject.job.called;
            subject.job.called = true;
        }
        this.first = anyNew;
    }

    public Lane lane() {
        return lane;
    }

    /** A call that the producer has not counted against the daily budget of runs. */
    public boolean isExtraForRun() {
        return !first && !lane.isLive();
    }

    /** Rows that share an id are one customer. */
    public List<Customer> customers() {
        Map<String, Customer> byId = new LinkedHashMap<>();
        question.subjects.forEach(subject -> byId.putIfAbsent(subject.row.id(), subject.row.customer()));
        if (witness != null) {
            byId.putIfAbsent(witness.id(), witness);
        }
        return List.copyOf(byId.values());
    }

    boolean isWitnessOnly() {
        return question.subjects.isEmpty();
    }
}
