package dev.custsync.producer.admin.census;

import dev.custsync.producer.run.Run;
import dev.custsync.runtime.settings.SourceSettings;
import java.util.Map;

/** Rows in scope, by status. Rows with a status that custsync does not know are left out. */
public record Counts(long pending, long done, long notFound, long failed) {

    public static final Counts NONE = new Counts(0, 0, 0, 0);

    public static Counts of(Map<Long, Long> byStatus, SourceSettings.Statuses statuses) {
        return new Counts(
                byStatus.getOrDefault(0L, 0L),
                byStatus.getOrDefault((long) statuses.done(), 0L),
                byStatus.getOrDefault((long) statuses.notFound(), 0L),
                byStatus.getOrDefault((long) statuses.failed(), 0L));
    }

    public long total() {
        return pending + done + notFound + failed;
    }

    /** The rows that a run of this kind would take. */
    public long takenBy(Run.Kind kind) {
        return switch (kind) {
            case BACKFILL, SWEEP, RECENT_SWEEP -> pending;
            case RETRY -> failed;
            case RETRY_NOT_FOUND -> failed + notFound;
            case REFRESH -> total();
        };
    }

    Counts plus(Counts other) {
        return new Counts(pending + other.pending, done + other.done, notFound + other.notFound, failed + other.failed);
    }

    Counts times(double factor) {
        return new Counts(
                Math.round(pending * factor),
                Math.round(done * factor),
                Math.round(notFound * factor),
                Math.round(failed * factor));
    }
}
