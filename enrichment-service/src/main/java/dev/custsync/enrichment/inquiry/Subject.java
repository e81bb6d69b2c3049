package dev.custsync.enrichment.inquiry;

import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.model.Row;
import tools.jackson.databind.JsonNode;

/** One row of a job that has no verdict yet. */
final class Subject {

    final Job job;
    final Row row;

    /** Replies that found nobody, this customer included. */
    int emptyReplies;

    /** When a reply first lacked this customer. */
    long doubtedAt;

    Subject(Job job, Row row) {
        this.job = job;
        this.row = row;
    }

    Verdict found(JsonNode item) {
        return verdict(new Detail(row.key(), row.id(), job.request().at(), item));
    }

    Verdict notFound() {
        return verdict(new Miss(row.key(), row.id(), job.request().at(), Miss.Kind.NOT_FOUND, "not found"));
    }

    Verdict failed(String reason) {
        return verdict(new Miss(row.key(), row.id(), job.request().at(), Miss.Kind.FAILED, reason));
    }

    /** The row stays pending, for a sweep. */
    void giveUp() {
        job.settleRow();
    }

    private Verdict verdict(Outcome outcome) {
        job.answered = true;
        return new Verdict(job, outcome);
    }
}
