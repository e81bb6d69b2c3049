package dev.custsync.writer.store;

import dev.custsync.model.Outcome;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.writer.column.Mapped;
import dev.custsync.writer.store.Layouts.Layout;
import dev.custsync.writer.store.OwnRows.HeldKey;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Stores outcomes. Once a method returns, each is stored, held or needless; if it throws, calling it again is safe. */
public final class OutcomeStore {

    /** Below every key of every integer type. */
    public static final BigInteger BEFORE_FIRST_KEY = BigInteger.TWO.pow(64).negate();

    /** One step of a pass over a table, and the last key in it. */
    public record Step(BigInteger lastKey, long count) {}

    private static final int ROWS_PER_COUNT = 10_000;

    private final WriterPool pool;
    private final Layouts layouts;
    private final Ledger ledger;
    private final Transactions transactions;
    private final Fitness fitness;
    private final WriterMeters meters;
    private final PointerProof proof;

    public OutcomeStore(WriterPool pool, Layouts layouts, Settings settings, Fitness fitness, WriterMeters meters) {
        this.pool = pool;
        this.layouts = layouts;
        this.ledger = new Ledger(pool.mapper(OwnRows.class), settings.name());
        this.transactions = new Transactions(pool, ledger);
        this.fitness = fitness;
        this.meters = meters;
        this.proof = new PointerProof(pool.jdbc(), settings);
        if (proof.exists()) {
            fitness.pointersWorkedBefore();
        }
    }

    public Tally store(List<? extends Outcome> outcomes) {
        Tally tally = storeAll(outcomes.stream()
                .map(outcome -> new Entry(outcome, false, false))
                .toList());
        meters.count(tally);
        if (fitness.pointersWork()) {
            proof.save();
        }
        return tally;
    }

    /** Stores details again, and changes no status. */
    public Tally replay(List<? extends Outcome> details) {
        Tally tally = storeAll(
                details.stream().map(detail -> new Entry(detail, true, false)).toList());
        meters.countReplayed(details.size());
        return tally;
    }

    /** Stores the next held outcomes that are due, if there are any above the key, and counts those still held. */
    public Optional<Step> storeDue(BigInteger after, boolean unmatchedToo) {
        List<HeldKey> due = ledger.due(after, unmatchedToo);
        if (due.isEmpty()) {
            return Optional.empty();
        }
        layouts.refresh();
        Tally tally = storeAll(ledger.read(due));
        meters.countReleased(tally);
        return Optional.of(new Step(due.get(due.size() - 1).key(), tally.of(Tally.Result.HELD)));
    }

    /** Counts, in the next key range, the done rows that have no details with this stamp or a later one. */
    public Optional<Step> countOlder(BigInteger after, long stamp) {
        Layout layout = layouts.current();
        UserTables tables = pool.mapper(UserTables.class);
        return Optional.ofNullable(tables.number(layout.source().keyAhead(after, ROWS_PER_COUNT)))
                .flatMap(last -> Optional.ofNullable(tables.number(
                                layout.details().countOlder(layout.source().doneIds(after, last), stamp)))
                        .map(count -> new Step(last, count.longValue())));
    }

    private Tally storeAll(List<Entry> unmapped) {
        Layout layout = layouts.current();
        List<Entry> entries = map(unmapped, layout);
        if (entries.stream().anyMatch(entry -> entry.mapped() instanceof Mapped.Unfit)) {
            layouts.refresh();
            if (!layouts.current().equals(layout)) {
                return storeAll(unmapped);
            }
        }
        fitness.observe(entries);
        try {
            return new Batch(transactions, layout, fitness, meters).store(entries);
        } catch (RuntimeException e) {
            if (Failure.of(e) == Failure.READ_ONLY) {
                pool.reconnect();
            } else {
                layouts.refresh();
            }
            throw e;
        }
    }

    private static List<Entry> map(List<Entry> entries, Layout layout) {
        return entries.stream()
                .sorted(Comparator.comparing(Entry::key))
                .map(entry -> entry.mappedBy(layout.mapping()))
                .toList();
    }
}
