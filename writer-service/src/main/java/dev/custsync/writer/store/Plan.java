package dev.custsync.writer.store;

import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.writer.column.Mapped;
import dev.custsync.writer.store.OwnRows.MissRow;
import dev.custsync.writer.store.Tally.Result;
import dev.custsync.writer.store.UserTables.DetailRow;
import dev.custsync.writer.store.UserTables.SourceRow;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Decides what one transaction writes, from its entries and the rows that it has locked. */
final class Plan {

    /** One customer's details; {@code serial} is the auto-increment value of the row that they replace. */
    record Write(
            String id,
            long stamp,
            List<@Nullable Object> values,
            @Nullable BigInteger serial) {}

    record Mark(Standing standing, String reason) {}

    /** The {@code kind} of a held row. */
    enum HeldKind {
        DETAIL,
        MISS,
        REPLAY,
        UNMATCHED
    }

    record Hold(Entry entry, HeldKind kind, boolean due) {}

    private record Change(Mark mark, @Nullable String id) {}

    private static final Mark DONE = new Mark(Standing.DONE, "");

    private final Map<String, DetailRow> details;
    private final boolean pointersWork;
    private final Map<String, Write> writes = new LinkedHashMap<>();
    private final Map<BigInteger, Change> changes = new LinkedHashMap<>();
    private final List<Hold> holds = new ArrayList<>();
    private final List<Entry> settled = new ArrayList<>();
    private final Tally tally = new Tally();

    /**
     * Everything comes out in the order of the entries.
     *
     * @param details by their exact id
     * @param pointersWork other answers have matched the pointers, so one that matches none is to blame itself
     */
    Plan(List<Entry> entries, Map<BigInteger, SourceRow> rows, Map<String, DetailRow> details, boolean pointersWork) {
        this.details = details;
        this.pointersWork = pointersWork;
        entries.forEach(entry -> tally.count(decide(entry, rows.get(entry.key()))));
    }

    /** Whether the row is still the one that the outcome was asked for, and has none of the user's own statuses. */
    static boolean concerns(Entry entry, @Nullable SourceRow row) {
        return row != null
                && row.standing() >= 0
                && Objects.equals(row.id(), entry.outcome().id());
    }

    private Result decide(Entry entry, @Nullable SourceRow row) {
        if (entry.blocked()) {
            if (!entry.held()) {
                HeldKind kind = entry.outcome() instanceof Miss ? HeldKind.MISS : HeldKind.DETAIL;
                holds.add(new Hold(entry, entry.replayed() ? HeldKind.REPLAY : kind, true));
            }
            return Result.HELD;
        }
        if (row == null || !concerns(entry, row)) {
            settled.add(entry);
            return Result.SKIPPED;
        }
        if (entry.outcome() instanceof Miss miss) {
            settled.add(entry);
            if (!raise(row, new Mark(entry.aim(), miss.reason()))) {
                return Result.SKIPPED;
            }
            return entry.aim() == Standing.FAILED ? Result.FAILED : Result.NOT_FOUND;
        }
        if (entry.mapped() instanceof Mapped.Values values) {
            write((Detail) entry.outcome(), values);
            settled.add(entry);
            if (!entry.replayed() && Standing.of(row.standing()) != Standing.DONE) {
                raise(row, DONE);
            }
            return Result.DONE;
        }
        return refuse(entry, row);
    }

    private Result refuse(Entry entry, SourceRow row) {
        String reason = entry.mapped() instanceof Mapped.Unfit unfit ? unfit.reason() : Mapped.Unmatched.REASON;
        tally.problem(reason);
        if (entry.replayed()) {
            settled.add(entry);
            return Result.UNFIT;
        }
        if (entry.mapped() instanceof Mapped.Unmatched
                && !pointersWork
                && Standing.of(row.standing()) != Standing.FAILED) {
            holds.add(new Hold(entry, HeldKind.UNMATCHED, true));
            return Result.HELD;
        }
        raise(row, new Mark(Standing.FAILED, reason));
        holds.add(new Hold(entry, HeldKind.DETAIL, false));
        return Result.UNFIT;
    }

    private void write(Detail detail, Mapped.Values values) {
        DetailRow stored = details.get(detail.id());
        if (stored == null || detail.at() >= stored.stamp()) {
            writes.merge(
                    detail.id(),
                    new Write(detail.id(), detail.at(), values.values(), stored == null ? null : stored.serial()),
                    (first, next) -> next.stamp() >= first.stamp() ? next : first);
        }
    }

    /** An equal standing is marked again, because its reason may be another. */
    private boolean raise(SourceRow row, Mark mark) {
        Change earlier = changes.get(row.key());
        int standing =
                earlier == null ? row.standing() : earlier.mark().standing().rank();
        if (mark.standing().rank() < standing) {
            return false;
        }
        changes.put(row.key(), new Change(mark, row.id()));
        return true;
    }

    List<Write> inserts() {
        return writes.values().stream()
                .filter(write -> !details.containsKey(write.id()))
                .toList();
    }

    List<Write> updates() {
        return writes.values().stream()
                .filter(write -> details.containsKey(write.id()))
                .toList();
    }

    Map<Mark, List<BigInteger>> marks() {
        Map<Mark, List<BigInteger>> marks = new LinkedHashMap<>();
        changes.forEach((key, change) ->
                marks.computeIfAbsent(change.mark(), mark -> new ArrayList<>()).add(key));
        return marks;
    }

    List<BigInteger> newlyDone() {
        return changes.entrySet().stream()
                .filter(change -> change.getValue().mark().standing() == Standing.DONE)
                .map(Map.Entry::getKey)
                .toList();
    }

    List<MissRow> misses() {
        List<MissRow> misses = new ArrayList<>();
        changes.forEach((key, change) -> {
            Mark mark = change.mark();
            if (mark.standing() != Standing.DONE) {
                misses.add(new MissRow(key, change.id(), mark.standing().name(), mark.reason()));
            }
        });
        return misses;
    }

    List<Hold> holds() {
        return holds;
    }

    /** The entries that need nothing more, and so make every lighter held outcome of their rows needless. */
    List<Entry> settled() {
        return settled;
    }

    Tally tally() {
        return tally;
    }
}
