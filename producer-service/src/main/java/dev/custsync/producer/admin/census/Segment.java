package dev.custsync.producer.admin.census;

import dev.custsync.producer.scan.KeyRange;

/**
 * A stretch of keys, and what it held when it was last looked at.
 *
 * @param rows how many rows, in scope or not, one statement may cover here; 0 where the counts are a guess
 * @param countedAt by {@link System#nanoTime()}, when the counting began
 */
record Segment(KeyRange range, Counts counts, int rows, long countedAt) {

    static Segment guess(KeyRange range, Counts counts, long at) {
        return new Segment(range, counts, 0, at);
    }

    boolean isGuess() {
        return rows == 0;
    }

    boolean overlaps(KeyRange other) {
        return !range.above(other.after()).upTo(other.last()).isEmpty();
    }

    boolean countedBefore(long time) {
        return isGuess() || countedAt - time < 0;
    }

    /** What is left, as a guess, once the start of this segment has been counted. */
    Segment without(Segment head) {
        long left = Math.max(0, counts.total() - head.counts.total());
        return guess(
                range.above(head.range.last()), counts.times((double) left / Math.max(1, counts.total())), countedAt);
    }
}
