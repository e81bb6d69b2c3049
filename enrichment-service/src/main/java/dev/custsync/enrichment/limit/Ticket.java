package dev.custsync.enrichment.limit;

/**
 * One started call, to be handed back to {@link AdaptiveLimit#ended} exactly once.
 *
 * @param startedAt seconds since the limit was made
 * @param inFlight the calls in flight when it started, itself included
 * @param paced whether a learned rate, and not the concurrency, was holding calls back
 */
public record Ticket(double startedAt, int inFlight, boolean paced) {}
