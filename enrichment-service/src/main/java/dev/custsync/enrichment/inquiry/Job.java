package dev.custsync.enrichment.inquiry;

import dev.custsync.model.Request;
import java.util.concurrent.atomic.AtomicInteger;

/** One request, until each of its rows has an acknowledged outcome or has been given up to a later sweep. */
public final class Job {

    private final Request request;
    private final Lane lane;
    private final Runnable onFinished;
    private final AtomicInteger unsettled;

    /** Whether a call has been made for it. */
    boolean called;

    /** Whether one of its rows has an outcome. */
    boolean answered;

    public Job(Request request, Lane lane, Runnable onFinished) {
        this.request = request;
        this.lane = lane;
        this.onFinished = onFinished;
        this.unsettled = new AtomicInteger(request.rows().size());
    }

    public Request request() {
        return request;
    }

    public Lane lane() {
        return lane;
    }

    /** Once for each row, from any thread. */
    public void settleRow() {
        if (unsettled.decrementAndGet() == 0) {
            onFinished.run();
        }
    }
}
