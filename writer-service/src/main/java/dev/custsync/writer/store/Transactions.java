package dev.custsync.writer.store;

import static java.util.Objects.requireNonNull;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.table.Table;
import dev.custsync.writer.store.Layouts.Layout;
import dev.custsync.writer.store.UserTables.DetailRow;
import dev.custsync.writer.store.UserTables.SourceRow;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.dao.DataAccessException;

/**
 * One attempt to store entries: lock their rows, decide, write. The locks are taken with {@code NOWAIT}, the only read
 * that both waits for nobody and proves a row absent.
 */
final class Transactions {

    /** Someone else has locked one of the rows. */
    static final class LockedException extends RuntimeException {
        LockedException(Throwable cause) {
            super("a row is locked", cause);
        }
    }

    /** The target's collation takes one of the ids for that of another customer who is stored. */
    static final class SameIdException extends RuntimeException {
        SameIdException(Table.Column id) {
            super("column " + id.name() + ": " + id.collation() + " takes the id for another customer's");
        }
    }

    private record Locked(Map<BigInteger, SourceRow> rows, Set<String> ids, Map<String, DetailRow> details) {}

    private final WriterPool pool;
    private final UserTables tables;
    private final Ledger ledger;

    Transactions(WriterPool pool, Ledger ledger) {
        this.pool = pool;
        this.tables = pool.mapper(UserTables.class);
        this.ledger = ledger;
    }

    /** The entries must be in key order. */
    Tally store(List<Entry> entries, Layout layout, boolean pointersWork) {
        return pool.inTransaction(() -> {
            Locked locked = lock(entries, layout);
            if (!locked.ids().containsAll(locked.details().keySet())) {
                throw new SameIdException(layout.mapping().idColumn());
            }
            Plan plan = new Plan(entries, locked.rows(), locked.details(), pointersWork);
            layout.details().update(plan.updates()).forEach(tables::write);
            insert(plan, layout);
            plan.marks()
                    .forEach((mark, keys) -> layout.source().mark(mark, keys).forEach(tables::write));
            ledger.record(plan, layout.shape());
            return plan.tally();
        });
    }

    /** Whether all their rows could be locked just now. */
    boolean areFree(List<Entry> entries, Layout layout) {
        try {
            pool.inTransaction(() -> lock(entries, layout));
            return true;
        } catch (LockedException e) {
            return false;
        }
    }

    private Locked lock(List<Entry> entries, Layout layout) {
        List<Entry> open = entries.stream().filter(entry -> !entry.blocked()).toList();
        // A replay writes no source row, and must not keep the live writer from one.
        boolean marks = open.stream().anyMatch(entry -> !entry.replayed());
        try {
            Map<BigInteger, SourceRow> rows = new HashMap<>(2 * open.size());
            for (Query query :
                    layout.source().select(open.stream().map(Entry::key).toList(), marks)) {
                tables.sourceRows(query).forEach(row -> rows.put(row.key(), row));
            }
            Set<String> ids = new LinkedHashSet<>(2 * open.size());
            for (Entry entry : open) {
                if (entry.fits() && Plan.concerns(entry, rows.get(entry.key()))) {
                    ids.add(requireNonNull(entry.outcome().id()));
                }
            }
            Map<String, DetailRow> details = new HashMap<>();
            for (Query query : layout.details().lock(List.copyOf(ids))) {
                tables.detailRows(query).forEach(row -> details.put(row.id(), row));
            }
            return new Locked(rows, ids, details);
        } catch (DataAccessException e) {
            // MariaDB reports NOWAIT as a timeout. In MySQL a timeout here has waited, for a lock on the whole table.
            Failure nowait = layout.shape().mariaDb() ? Failure.TIMED_OUT : Failure.LOCKED;
            throw Failure.of(e) == nowait ? new LockedException(e) : e;
        }
    }

    private void insert(Plan plan, Layout layout) {
        try {
            layout.details().insert(plan.inserts()).forEach(tables::write);
        } catch (DataAccessException e) {
            Table target = layout.shape().target();
            // MySQL hands out the highest auto-increment value again and again.
            boolean usedUp = Failure.duplicateKey(e).stream()
                    .flatMap(key -> target.indexes().stream()
                            .filter(index -> index.name().equals(key)))
                    .flatMap(index -> target.column(index.columns().get(0)).stream())
                    .anyMatch(column -> column.isAutoIncrement()
                            && !column.equals(layout.mapping().idColumn()));
            throw usedUp
                    ? new SetupException("The AUTO_INCREMENT of " + target.name() + " is used up. Widen its column.")
                    : e;
        }
    }
}
