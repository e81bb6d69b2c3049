package dev.custsync.producer.dispatch;

import dev.custsync.runtime.settings.Settings;

/** How far runs may get ahead of the writer: a few seconds of work at the speed of late, within fixed bounds. */
final class Lead {

    /** Bounds memory even while one slow call keeps many finished rows from settling. */
    static final long MOST_ROWS_ON_THE_WAY = 1_000_000;

    private static final long LEAST_ROWS = 20_000;
    private static final long MOST_ROWS = 200_000;
    private static final double SECONDS_AHEAD = 4;
    private static final double SMOOTHING_SECONDS = 2;

    private final long least;
    private final long most;
    private long backlog;
    private double rowsPerSecond;
    private long measuredAt;

    Lead(Settings settings, long backlog, long now) {
        long batch = settings.api().batchSize();
        Long pace = settings.runs().maxRowsPerSecond();
        // What has queued up goes out at the API's speed, so a paced run must not queue much.
        this.most = pace == null ? MOST_ROWS : Math.min(MOST_ROWS, 2 * batch + (long) (SECONDS_AHEAD * pace));
        this.least =
                Math.min(most, Math.max(LEAST_ROWS, 2 * batch * settings.api().maxConcurrency()));
        this.backlog = backlog;
        this.measuredAt = now;
    }

    synchronized void published(long rows) {
        backlog += rows;
    }

    /** Kafka's count of the rows that wait for the API or for the writer. */
    synchronized void measured(long rows, long now) {
        double seconds = Math.max(1e-3, (now - measuredAt) / 1e9);
        double weight = Math.min(1, seconds / SMOOTHING_SECONDS);
        rowsPerSecond += weight * ((backlog - rows) / seconds - rowsPerSecond);
        backlog = rows;
        measuredAt = now;
    }

    /** Nothing until a step is worth its statements. */
    synchronized long room() {
        long allowed = Math.max(least, Math.min(most, (long) (SECONDS_AHEAD * rowsPerSecond)));
        long room = allowed - backlog;
        return room < allowed / 20 ? 0 : room;
    }
}
