package dev.custsync.producer.run;

import dev.custsync.producer.scan.KeyRange;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.SourceSql;
import java.math.BigInteger;
import java.time.Instant;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a key range, as {@code custsync_runs} holds it.
 *
 * @param cursor every row up to this key has been requested
 * @param pass a backfill goes over its range a second time, for what was lost on the way: no sweep may do it
 *     below the floor
 * @param requested rows sent to the API, or back to the writer
 */
public record Run(
        long id,
        Order order,
        Status status,
        BigInteger cursor,
        int pass,
        long requested,
        @Nullable String problem,
        Instant createdAt,
        @Nullable Instant endedAt) {

    /** Which rows a run takes. */
    public enum Kind {
        /** Pending rows, for a user. */
        BACKFILL,
        /** Pending and finished rows. */
        REFRESH,
        /** Failed rows. */
        RETRY,
        /** Failed and not found rows. */
        RETRY_NOT_FOUND,
        /** Pending rows among the newest. */
        RECENT_SWEEP,
        /** Pending rows above the floor. */
        SWEEP;

        public boolean isSweep() {
            return this == SWEEP || this == RECENT_SWEEP;
        }

        public boolean isRetry() {
            return this == RETRY || this == RETRY_NOT_FOUND;
        }
    }

    public enum Status {
        /** Has rows left to request. It may be waiting for its turn. */
        RUNNING,
        /** Has requested all its rows, and waits for them to be written. */
        DRAINING,
        FINISHED,
        CANCELLED,
        /** The server rejected its condition. */
        FAILED
    }

    /**
     * What a run is to do.
     *
     * @param where the user's condition, in SQL
     * @param limit the most rows to request
     * @param wholeTable the user asked for every row, so finishing it clears the floor
     */
    public record Order(
            Kind kind,
            KeyRange range,
            @Nullable String where,
            @Nullable Long limit,
            boolean wholeTable) {

        static Order sweep(Kind kind, KeyRange range) {
            return new Order(kind, range, null, null, false);
        }

        /** The condition that its rows meet. */
        public String filter(SourceSql source) {
            SourceSettings.Statuses statuses = source.settings().statuses();
            String missed = statuses.failed() + ", " + statuses.notFound();
            String byStatus = switch (kind) {
                case BACKFILL, SWEEP, RECENT_SWEEP -> source.isPending();
                case RETRY -> source.status() + " = " + statuses.failed();
                case RETRY_NOT_FOUND -> source.status() + " IN (" + missed + ")";
                case REFRESH -> "COALESCE(" + source.status() + ", 0) IN (0, " + statuses.done() + ", " + missed + ")";
            };
            return byStatus + " AND " + SourceSql.condition(where);
        }
    }

    /** Users' runs go first, in their order; a whole-table sweep gives way to all others. */
    static final Comparator<Run> PRECEDENCE = Comparator.<Run, Boolean>comparing(
                    run -> run.kind().isSweep())
            .thenComparing(run -> run.kind() == Kind.SWEEP)
            .thenComparingLong(Run::id);

    public Kind kind() {
        return order.kind();
    }

    public boolean isActive() {
        return status == Status.RUNNING || status == Status.DRAINING;
    }

    /** The rows that it may still request. */
    long rowsLeft() {
        Long limit = order.limit();
        return limit == null || pass > 1 ? Long.MAX_VALUE : limit - requested;
    }
}
