package dev.custsync.producer.admin.census;

import dev.custsync.producer.scan.KeyRange;
import java.util.ArrayList;
import java.util.List;

/** The census at one moment: segments that cover every possible key once, in order. */
public final class Tally {

    /** A table of up to so many rows is counted afresh whenever someone asks. */
    static final int SMALL_TABLE = 50_000;

    private final List<Segment> segments;
    private final KeyRange keys;

    /** {@code keys} reach from the table's lowest key to its highest. */
    Tally(List<Segment> segments, KeyRange keys) {
        this.segments = List.copyOf(segments);
        this.keys = keys;
    }

    static Tally unknown() {
        return new Tally(List.of(Segment.guess(KeyRange.ALL, Counts.NONE, System.nanoTime())), KeyRange.ALL);
    }

    /** A segment that lies partly inside counts by its share of the keys. */
    public Counts within(KeyRange range) {
        Counts sum = Counts.NONE;
        for (Segment segment : segments) {
            if (segment.overlaps(range)) {
                sum = sum.plus(segment.counts().times(share(range, segment.range())));
            }
        }
        return sum;
    }

    /** The share of the table's keys in {@code whole} that lie in {@code part} too. */
    public double share(KeyRange part, KeyRange whole) {
        KeyRange used = whole.above(keys.after()).upTo(keys.last());
        return used.isEmpty() ? 1 : width(used.above(part.after()).upTo(part.last())) / width(used);
    }

    /** Whether every row has been counted since this {@link System#nanoTime()}. */
    public boolean isCountedSince(long time) {
        return segments.stream().noneMatch(segment -> segment.countedBefore(time));
    }

    static double width(KeyRange range) {
        return Math.max(0, range.last().subtract(range.after()).doubleValue());
    }

    List<Segment> segments() {
        return segments;
    }

    boolean isSmall() {
        return segments.size() < 100 && within(KeyRange.ALL).total() <= SMALL_TABLE;
    }

    Tally withKeys(KeyRange range) {
        return new Tally(segments, range);
    }

    /** {@code head} is the start of {@code old}, or all of it. */
    Tally replacing(Segment old, Segment head) {
        List<Segment> next = new ArrayList<>(segments);
        int index = next.indexOf(old);
        next.set(index, head);
        if (!head.range().equals(old.range())) {
            next.add(index + 1, old.without(head));
        }
        return new Tally(next, keys);
    }
}
