package dev.custsync.writer.store;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.writer.store.OwnRows.HeldKey;
import dev.custsync.writer.store.OwnRows.HeldRow;
import dev.custsync.writer.store.Plan.HeldKind;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps {@code custsync_misses} and {@code custsync_held} in step with the user's tables. */
final class Ledger {

    /** Finds the keys from the first to the last that a table has, up to a limit. */
    @FunctionalInterface
    private interface Range {
        List<BigInteger> keys(String name, BigInteger first, BigInteger last, int limit);
    }

    private static final Logger log = LoggerFactory.getLogger(Ledger.class);
    private static final Pieces HELD_AT_ONCE = new Pieces(500, 4 << 20);
    private static final int ROW_BYTES = 150;

    private final OwnRows rows;
    private final String name;

    Ledger(OwnRows rows, String name) {
        this.rows = rows;
        this.name = name;
    }

    /** The plan's entries must have been in key order. */
    void record(Plan plan, Layouts.Shape shape) {
        Pieces pieces = shape.pieces();
        pieces.of(plan.misses(), miss -> ROW_BYTES + Pieces.bytesOf(miss.id()) + Pieces.bytesOf(miss.reason()))
                .forEach(piece -> rows.recordMisses(name, piece));
        pieces.of(among(plan.newlyDone(), Function.identity(), rows::missesBetween), key -> ROW_BYTES)
                .forEach(piece -> rows.deleteMisses(name, piece));
        // An answer too large for any statement is still in its topic, where a replay finds it.
        List<HeldRow> holds = plan.holds().stream()
                .map(hold -> new HeldRow(
                        hold.entry().key(),
                        hold.kind().name(),
                        hold.entry().weight(),
                        Messages.write(hold.entry().outcome()),
                        hold.due()))
                .filter(row -> bytes(row) + 1_000 < shape.maxPacket())
                .toList();
        pieces.of(holds, Ledger::bytes).forEach(piece -> rows.hold(name, piece));
        List<HeldKey> released = among(plan.settled(), Entry::key, rows::heldBetween).stream()
                .map(entry -> new HeldKey(entry.key(), entry.weight(), 0))
                .toList();
        pieces.of(released, key -> ROW_BYTES).forEach(piece -> rows.release(name, piece));
    }

    /** The driver writes each byte as two digits. */
    private static long bytes(HeldRow row) {
        return ROW_BYTES + 2L * row.message().length;
    }

    /** Nearly always nothing is there, and one look at the range costs far less than a look for each key. */
    private <T> List<T> among(List<T> sorted, Function<T, BigInteger> key, Range range) {
        if (sorted.isEmpty()) {
            return sorted;
        }
        int limit = 2 * sorted.size();
        var present = new HashSet<>(
                range.keys(name, key.apply(sorted.get(0)), key.apply(sorted.get(sorted.size() - 1)), limit));
        return present.size() == limit
                ? sorted
                : sorted.stream()
                        .filter(element -> present.contains(key.apply(element)))
                        .toList();
    }

    /** The next due rows above a key, as many as one transaction should take. */
    List<HeldKey> due(BigInteger after, boolean unmatchedToo) {
        return HELD_AT_ONCE.of(rows.due(name, after, unmatchedToo, HELD_AT_ONCE.maxElements()), HeldKey::bytes).stream()
                .findFirst()
                .orElse(List.of());
    }

    List<Entry> read(List<HeldKey> keys) {
        List<Entry> entries = new ArrayList<>();
        for (HeldRow row : rows.held(name, keys)) {
            Class<? extends Outcome> type = row.kind().equals(HeldKind.MISS.name()) ? Miss.class : Detail.class;
            try {
                entries.add(
                        new Entry(Messages.read(row.message(), type), row.kind().equals(HeldKind.REPLAY.name()), true));
            } catch (Messages.UnreadableException e) {
                // While it is there, nobody asks the API about its row.
                log.warn("Dropped the held outcome of row {}: {}", row.key(), e.getMessage());
                rows.release(name, List.of(new HeldKey(row.key(), row.weight(), 0)));
            }
        }
        return entries;
    }
}
