package dev.custsync.enrichment.inquiry;

import dev.custsync.model.Outcome;

/** An outcome to publish. Its row is settled once Kafka has it. */
public record Verdict(Job job, Outcome outcome) {}
