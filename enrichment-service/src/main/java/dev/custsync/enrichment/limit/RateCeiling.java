package dev.custsync.enrichment.limit;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Keeps to the user's rate. Even spacing alone cannot: catching up after a stall would overfill a second. So a call also
 * waits until the one a second's worth of calls before it is a second old.
 */
final class RateCeiling {

    /** Calls do not all take equally long to reach the API, whose clock is the one that counts. */
    private static final double MARGIN = 1.008;

    private final Pacer pacer = new Pacer(0.025);
    private final Deque<Double> starts = new ArrayDeque<>();
    private double perSecond = Double.POSITIVE_INFINITY;
    private double firstEnd = Double.POSITIVE_INFINITY;

    void set(double callsPerSecond) {
        perSecond = callsPerSecond;
        trim();
    }

    double nextStart() {
        double spaced = pacer.nextStart(perSecond / MARGIN);
        if (starts.size() < callsPerWindow()) {
            return spaced;
        }
        return Math.max(spaced, starts.getFirst() + window());
    }

    void started(double now) {
        pacer.started(now, perSecond / MARGIN);
        if (Double.isFinite(perSecond)) {
            starts.addLast(now);
            trim();
        }
    }

    /** The first calls wait for classes and connections, so they may have reached the API only just before this. */
    void ended(double startedAt, double now) {
        if (now < firstEnd) {
            firstEnd = now;
            int waiting = callsPerWindow() > 1 && now - startedAt < 1 ? starts.size() : 0;
            for (int i = 0; i < waiting; i++) {
                starts.addLast(Math.max(starts.removeFirst(), now));
            }
        }
    }

    private void trim() {
        while (!starts.isEmpty() && (starts.size() > callsPerWindow() || starts.getLast() - starts.getFirst() > 2)) {
            starts.removeFirst();
        }
    }

    private double callsPerWindow() {
        return Math.max(1, Math.floor(perSecond));
    }

    private double window() {
        return callsPerWindow() / perSecond * MARGIN;
    }
}
