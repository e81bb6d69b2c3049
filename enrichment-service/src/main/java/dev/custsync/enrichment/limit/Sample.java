package dev.custsync.enrichment.limit;

/**
 * The typical latency of some calls that started one after another. Choosing them by their start keeps quick calls from
 * being overrepresented; a geometric mean that does not wait for the last tenth keeps a long tail from counting.
 * It is given as two bounds, so that a noisy API does not look like a slowing one.
 */
final class Sample {

    private static final int FEWEST = 8;
    private static final int MOST = 64;

    private int size;
    private int started;
    private int ended;
    private double firstStart = Double.POSITIVE_INFINITY;
    private double lastStart;
    private int mostInFlight;

    private int answers;
    private double logSum;
    private double logSquares;

    void started(Ticket ticket, int concurrency) {
        if (started == 0) {
            size = Math.max(FEWEST, Math.min(MOST, concurrency));
            firstStart = ticket.startedAt();
        }
        if (started < size || ticket.startedAt() == lastStart) {
            started++;
            lastStart = ticket.startedAt();
            mostInFlight = Math.max(mostInFlight, ticket.inFlight());
        }
    }

    void ended(Ticket ticket, double now, boolean answered) {
        if (ticket.startedAt() < firstStart || ticket.startedAt() > lastStart) {
            return;
        }
        ended++;
        if (answered) {
            double log = Math.log(Math.max(1e-6, now - ticket.startedAt()));
            answers++;
            logSum += log;
            logSquares += log * log;
        }
    }

    boolean isComplete() {
        return started > 0 && started >= size && ended >= started - started / 10;
    }

    boolean hasLatency() {
        return answers > FEWEST / 2 && 2 * answers > ended;
    }

    double inFlight() {
        return mostInFlight;
    }

    double latencyAtLeast() {
        return Math.exp(logSum / answers - 2 * standardError());
    }

    double latencyAtMost() {
        return Math.exp(logSum / answers + 2 * standardError());
    }

    private double standardError() {
        double variance = (logSquares - logSum * logSum / answers) / (answers - 1);
        return Math.sqrt(Math.max(0, variance) / answers);
    }
}
