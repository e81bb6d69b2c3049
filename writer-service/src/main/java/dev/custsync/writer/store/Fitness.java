package dev.custsync.writer.store;

import dev.custsync.model.ReplicaState.Wait;
import dev.custsync.writer.column.Mapped;
import java.util.BitSet;
import java.util.List;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Judges from the latest answers whether the table and the pointers are at fault rather than single customers. */
public final class Fitness {

    private static final int WINDOW = 100;
    private static final int FEWEST = 20;

    private final LongSupplier clock;
    private final Window fitting = new Window();
    private final Window matching = new Window();
    private @Nullable Wait unfit;
    private @Nullable Wait unmatched;

    /** The latest answers, each good or bad. */
    private static final class Window {
        private final BitSet good = new BitSet(WINDOW);
        private long seen;

        void add(boolean isGood) {
            good.set((int) (seen++ % WINDOW), isGood);
        }

        /** At least one in ten is good. */
        boolean hasSomeGood() {
            return seen > 0 && 10L * good.cardinality() >= Math.min(seen, WINDOW);
        }

        void clear() {
            good.clear();
            seen = 0;
        }
    }

    /** The clock gives milliseconds since 1970. */
    public Fitness(LongSupplier clock) {
        this.clock = clock;
    }

    /** Takes note of the pointers before the entries are stored, so that each can vouch for the others. */
    synchronized void observe(List<Entry> entries) {
        for (Entry entry : entries) {
            if (entry.mapped() != null && !entry.replayed() && !(entry.held() && isUnmatched(entry))) {
                matching.add(!isUnmatched(entry));
            }
        }
        if (pointersWork()) {
            unmatched = null;
        } else if (unmatched == null && entries.stream().anyMatch(entry -> !entry.replayed() && isUnmatched(entry))) {
            unmatched = new Wait(
                    "answers have nothing at any pointer of custsync.target.columns; correct the pointers and restart"
                            + " the writer, which then stores those answers",
                    clock.getAsLong());
        }
    }

    /** Answers that failed before and fail again are a selection of the worst, and say nothing about the rest. */
    synchronized void stored(List<Entry> entries) {
        Entry lastBad = null;
        for (Entry entry : entries) {
            boolean failsAgain = entry.held() && !entry.fits() && (!isUnmatched(entry) || pointersWork());
            if (entry.mapped() != null && !entry.replayed() && !entry.blocked() && !failsAgain) {
                fitting.add(entry.fits());
                lastBad = entry.fits() ? lastBad : entry;
            }
        }
        if (fitting.seen < FEWEST || fitting.hasSomeGood()) {
            unfit = null;
        } else if (lastBad != null) {
            String reason = lastBad.mapped() instanceof Mapped.Unfit problem
                    ? "nearly no answer fits the table (" + problem.reason()
                            + "); change the column, then 'custsync retry' stores the answers without new calls"
                    : "nearly no answer has anything at a pointer of custsync.target.columns; correct the pointers"
                            + " and restart the writer, which then stores the answers without new calls";
            unfit = new Wait(reason, unfit == null ? clock.getAsLong() : unfit.since());
        }
    }

    private static boolean isUnmatched(Entry entry) {
        return entry.mapped() instanceof Mapped.Unmatched;
    }

    public synchronized void tableChanged() {
        if (unmatched == null) {
            fitting.clear();
            unfit = null;
        }
    }

    /** An earlier process has seen these pointers match, which counts as one answer. */
    synchronized void pointersWorkedBefore() {
        matching.add(true);
    }

    /** Whether other answers show that the pointers are right. */
    public synchronized boolean pointersWork() {
        return matching.hasSomeGood();
    }

    /** Why buying more answers would be a waste, if it would. */
    public synchronized @Nullable Wait unfit() {
        return unfit;
    }

    /** Why rows stay pending although they have been answered, if any do. */
    public synchronized @Nullable Wait unmatched() {
        return unmatched;
    }
}
