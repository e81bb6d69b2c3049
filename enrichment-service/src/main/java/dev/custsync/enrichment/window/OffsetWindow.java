package dev.custsync.enrichment.window;

import dev.custsync.model.FinishedOffsets;
import java.util.BitSet;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;

/** The offsets of one partition that have been read and not finished. They finish in any order, on any thread. */
final class OffsetWindow {

    /** Seconds of work even for the fastest API, because a resumed partition can wait a second for its fetch. */
    static final int MOST_OPEN = 2_000;

    /** Leaves room for the records of one more poll. */
    static final int LONGEST_SPAN = FinishedOffsets.MAX_SPAN - 1_000;

    private final NavigableSet<Long> open = new TreeSet<>();
    private long inheritedFrom;
    private BitSet inherited = new BitSet();
    private long next = -1;

    /** Takes over what an earlier owner has finished out of order. */
    synchronized void inherit(OffsetAndMetadata commit) {
        inheritedFrom = commit.offset();
        inherited = FinishedOffsets.read(commit.metadata());
    }

    /** Returns whether the record still has to be worked on. It is then open until {@link #finish}. */
    synchronized boolean read(long offset) {
        if (offset < Math.max(next, inheritedFrom)) {
            // The log was cut back, and these offsets now hold other records.
            open.tailSet(offset, true).clear();
            inheritedFrom = 0;
            inherited = new BitSet();
        }
        next = offset + 1;
        long bit = offset - inheritedFrom;
        return (bit >= inherited.length() || !inherited.get((int) bit)) && open.add(offset);
    }

    synchronized void finish(long offset) {
        open.remove(offset);
    }

    synchronized boolean isEmpty() {
        return open.isEmpty();
    }

    synchronized boolean isFull() {
        return !open.isEmpty() && (open.size() >= MOST_OPEN || next - open.first() >= LONGEST_SPAN);
    }

    /** The lowest unfinished offset, with the finished ones above it. Nothing before the first record. */
    synchronized Optional<OffsetAndMetadata> checkpoint() {
        if (next < 0) {
            return Optional.empty();
        }
        long lowest = open.isEmpty() ? next : open.first();
        int span = (int) Math.min(FinishedOffsets.MAX_SPAN, next - lowest);
        BitSet finished = new BitSet(span);
        finished.set(0, span);
        open.headSet(lowest + span).forEach(offset -> finished.clear((int) (offset - lowest)));
        inherited.stream()
                .mapToLong(bit -> inheritedFrom + bit)
                .filter(offset -> offset >= next && offset - lowest < FinishedOffsets.MAX_SPAN)
                .forEach(offset -> finished.set((int) (offset - lowest)));
        return Optional.of(new OffsetAndMetadata(lowest, FinishedOffsets.write(finished)));
    }
}
