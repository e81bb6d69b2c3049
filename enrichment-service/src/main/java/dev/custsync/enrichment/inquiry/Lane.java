package dev.custsync.enrichment.inquiry;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The work of one partition of one request topic that is waiting for a call. The gate's lock guards the queues. */
public final class Lane {

    private final int partition;
    private final boolean live;

    /** Never asked. */
    final Deque<Question> fresh = new ArrayDeque<>();

    /** To be asked again, each at its time. */
    final Queue<Question> again = new PriorityQueue<>((a, b) -> Long.signum(a.notBefore - b.notBefore));

    /** To be asked with a witness in the same call. */
    final Deque<Subject> doubted = new ArrayDeque<>();

    /** Waiting for another call to succeed; the oldest first. */
    final Deque<Suspicion> suspicions = new ArrayDeque<>();

    private final AtomicInteger busy = new AtomicInteger();
    private @Nullable Long leasedUntil;

    public Lane(int partition, boolean live) {
        this.partition = partition;
        this.live = live;
    }

    public int partition() {
        return partition;
    }

    public boolean isLive() {
        return live;
    }

    /** Calls may start until then. */
    public void lease(long until) {
        leasedUntil = until;
    }

    boolean isLeased(long now) {
        return leasedUntil != null && leasedUntil - now > 0;
    }

    /** Counts open calls and unacknowledged outcomes, from any thread. */
    public void addBusy(int change) {
        busy.addAndGet(change);
    }

    public boolean isBusy() {
        return busy.get() > 0;
    }

    /**
     * Ends the lane. A job with some outcomes finishes without the rest, which a sweep finds: the next owner would buy
     * all of it again. The others stay unfinished.
     */
    public void abandon() {
        giveUp(job -> job.answered);
    }

    boolean hasWork() {
        return !(fresh.isEmpty() && again.isEmpty() && doubted.isEmpty() && suspicions.isEmpty());
    }

    void giveUp(Predicate<Job> which) {
        Predicate<Subject> subjects = subject -> {
            boolean chosen = which.test(subject.job);
            if (chosen) {
                subject.giveUp();
            }
            return chosen;
        };
        Predicate<Question> emptied = question -> question.subjects.removeIf(subjects) && question.subjects.isEmpty();
        fresh.removeIf(emptied);
        again.removeIf(emptied);
        doubted.removeIf(subjects);
        suspicions.removeIf(suspicion -> emptied.test(suspicion.question()));
    }
}
