package dev.custsync.enrichment.limit;

/** One started call, to be handed back to {@link AdaptiveLimit#ended} exactly once. */
public record Ticket(long startedAt, int inFlight) {}
