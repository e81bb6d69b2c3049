package dev.custsync.writer.store;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Cuts a list into pieces of bounded length and size. An element that is too large by itself gets its own piece. */
public record Pieces(int maxElements, long maxBytes) {

    public <T> List<List<T>> of(List<T> elements, ToLongFunction<T> size) {
        List<List<T>> pieces = new ArrayList<>();
        int start = 0;
        long bytes = 0;
        for (int i = 0; i < elements.size(); i++) {
            long next = size.applyAsLong(elements.get(i));
            if (i > start && (i - start == maxElements || bytes + next > maxBytes)) {
                pieces.add(elements.subList(start, i));
                start = i;
                bytes = 0;
            }
            bytes += next;
        }
        if (start < elements.size()) {
            pieces.add(elements.subList(start, elements.size()));
        }
        return pieces;
    }

    /** The most that a value takes in a statement, with its punctuation. */
    static long bytesOf(@Nullable Object value) {
        return value instanceof String text ? 6L * text.length() + 14 : value instanceof Instant ? 200 : 70;
    }
}
