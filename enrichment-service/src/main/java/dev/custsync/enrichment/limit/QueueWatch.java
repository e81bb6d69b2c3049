package dev.custsync.enrichment.limit;

/**
 * Limits the calls to an API that never refuses, but queues and slows down.
 *
 * <p>It compares each {@link Sample} of latencies with the lowest seen. When two in a row are slow (one may be a pause
 * of our own), it cuts the concurrency far enough to empty the queue, which also shows the unloaded latency again. If
 * cutting does not help, the API has simply become slower, and that is the new normal.
 */
final class QueueWatch {

    private static final double AIM = 1.35;
    private static final double SLOW = 1.6;
    /** Latencies below this are mostly our own scheduling, and say nothing about the API. */
    private static final double SHORTEST_SECONDS = 0.005;

    private static final double LONGEST_OWN_PAUSE_SECONDS = 0.5;
    private static final double NONE = Double.POSITIVE_INFINITY;

    private Sample sample = new Sample();
    private double limit = NONE;
    private double unloaded = NONE;
    /** The concurrency at which there last was a queue. */
    private double queuedAt;

    /** The start outruns the samples, so until a cut has shown an idle API, this latency stands for one. */
    private double quickest = NONE;

    private boolean wasSlow;
    private long samplesSinceCut = 1;
    private int uselessCuts;
    private double latencyBeforeCuts;

    int limit() {
        return (int) Math.max(1, Math.round(Math.min(limit, Integer.MAX_VALUE)));
    }

    boolean isSlow(double latency) {
        return latency > SLOW * (hasCut() ? unloaded : quickest);
    }

    void started(Ticket ticket, int concurrency) {
        sample.started(ticket, concurrency);
    }

    void ended(Ticket ticket, double now, boolean answered) {
        if (answered && !hasCut()) {
            quickest = Math.min(quickest, Math.max(SHORTEST_SECONDS, now - ticket.startedAt()));
        }
        sample.ended(ticket, now, answered);
        if (sample.isComplete()) {
            if (sample.hasLatency()) {
                judge(sample);
            }
            sample = new Sample();
        }
    }

    private void judge(Sample done) {
        double atMost = Math.max(SHORTEST_SECONDS, done.latencyAtMost());
        double ratio = Math.max(1, done.latencyAtLeast() / unloaded);
        boolean afterCut = samplesSinceCut++ == 0;
        boolean slow = isSlow(done.latencyAtLeast());
        uselessCuts = afterCut && slow && atMost > 0.85 * latencyBeforeCuts ? uselessCuts + 1 : 0;
        if (afterCut && atMost < 0.85 * unloaded) {
            // What passed for unloaded had a queue in it, and this may have one too.
            cut(done, 0.5);
        } else if (uselessCuts > 1) {
            unloaded = atMost;
            limit = NONE;
        } else if (!slow) {
            grow(done, ratio);
        } else if (wasSlow || done.latencyAtLeast() - unloaded > LONGEST_OWN_PAUSE_SECONDS) {
            cut(done, Math.max(0.2, (hasCut() ? 0.85 : 0.5) / ratio));
        }
        unloaded = Math.min(unloaded, atMost);
        wasSlow = isSlow(done.latencyAtLeast());
    }

    private boolean hasCut() {
        return queuedAt > 0;
    }

    private void cut(Sample done, double factor) {
        if (uselessCuts == 0) {
            latencyBeforeCuts = done.latencyAtLeast();
        }
        queuedAt = done.inFlight();
        limit = done.inFlight() * factor;
        samplesSinceCut = 0;
    }

    /** It never stands still, so the queue is emptied, and the unloaded latency checked, now and then. */
    private void grow(Sample done, double ratio) {
        if (ratio < 1.15 && done.inFlight() > queuedAt) {
            limit = NONE;
        } else if (limit != NONE) {
            double crept = Math.min(limit, done.inFlight() + 1) * (1 + Math.min(100, samplesSinceCut) / 1000.0) + 0.05;
            limit = Math.max(done.inFlight() * AIM / ratio, crept);
        }
    }
}
