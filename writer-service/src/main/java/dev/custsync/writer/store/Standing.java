package dev.custsync.writer.store;

import dev.custsync.runtime.settings.SourceSettings.Statuses;

/** The statuses in the only order in which a row moves through them. */
enum Standing {
    PENDING,
    FAILED,
    NOT_FOUND,
    DONE;

    private static final Standing[] ALL = values();

    static Standing of(int rank) {
        return ALL[rank];
    }

    @SuppressWarnings("EnumOrdinal") // The order is the meaning.
    int rank() {
        return ordinal();
    }

    int status(Statuses statuses) {
        return switch (this) {
            case PENDING -> 0;
            case FAILED -> statuses.failed();
            case NOT_FOUND -> statuses.notFound();
            case DONE -> statuses.done();
        };
    }
}
