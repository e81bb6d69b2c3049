package dev.custsync.writer.store;

import dev.custsync.writer.column.Mapped;
import dev.custsync.writer.store.Layouts.Layout;
import dev.custsync.writer.store.Transactions.LockedException;
import dev.custsync.writer.store.Transactions.SameIdException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Stores entries in one transaction, and when that fails because of some of them, narrows the failure down to those. */
final class Batch {

    private static final int QUICK_ATTEMPTS = 5;
    private static final Duration LONGEST_SEARCH = Duration.ofSeconds(30);

    private final Transactions transactions;
    private final Layout layout;
    private final Fitness fitness;
    private final WriterMeters meters;
    private final Tally tally = new Tally();
    private final long start = System.nanoTime();

    Batch(Transactions transactions, Layout layout, Fitness fitness, WriterMeters meters) {
        this.transactions = transactions;
        this.layout = layout;
        this.fitness = fitness;
        this.meters = meters;
    }

    /** The entries must be in key order. Throws whatever is no customer's fault. */
    Tally store(List<Entry> entries) {
        settle(entries);
        return tally;
    }

    private void settle(List<Entry> entries) {
        List<Entry> left = entries;
        for (int attempt = 1; !left.isEmpty(); attempt++) {
            left = attempt(left, attempt);
        }
    }

    /** Returns what to try next, which is nothing once all are dealt with. */
    private List<Entry> attempt(List<Entry> entries, int attempt) {
        boolean patient = attempt < QUICK_ATTEMPTS;
        try {
            tally.add(meters.time(() -> transactions.store(entries, layout, fitness.pointersWork())));
            fitness.stored(entries);
            return List.of();
        } catch (LockedException e) {
            return patient ? blockLocked(entries) : blockAll(entries, e);
        } catch (SameIdException e) {
            return refused(entries, String.valueOf(e.getMessage()), e);
        } catch (RuntimeException e) {
            return switch (Failure.of(e)) {
                case DEADLOCK -> patient ? entries : blockAll(entries, e);
                case TIMED_OUT, LOCKED -> timedOut(entries, e);
                // Another transaction may just have inserted this customer, which the next attempt sees.
                case REFUSED ->
                    attempt == 1
                                    && entries.size() == 1
                                    && Failure.duplicateKey(e).isPresent()
                            ? entries
                            : refused(entries, Failure.reason(e), e);
                case READ_ONLY, OUTAGE -> throw e;
            };
        }
    }

    /** Halves the entries until the refused one is alone. If even its mark is refused, it waits as a locked one does. */
    private List<Entry> refused(List<Entry> entries, String reason, RuntimeException refusal) {
        if (entries.size() > 1) {
            halves(entries).forEach(this::settle);
            return List.of();
        }
        Entry entry = entries.get(0);
        return entry.fits() && !entry.blocked()
                ? List.of(entry.with(new Mapped.Unfit(reason)))
                : blockAll(entries, refusal);
    }

    /**
     * A lock on a gap or on the whole table shows only when a statement has waited for it, so each look costs a second.
     * A partition cannot wait for that search and holds everything; the search is made among the held, in an order that
     * varies so that its time limit starves nobody.
     */
    private List<Entry> timedOut(List<Entry> entries, RuntimeException timeout) {
        if (entries.size() == 1 || !entries.get(0).held()) {
            return blockAll(entries, timeout);
        }
        List<List<Entry>> halves = halves(entries);
        int first = ThreadLocalRandom.current().nextInt(2);
        for (List<Entry> half : List.of(halves.get(first), halves.get(1 - first))) {
            boolean late = System.nanoTime() - start > LONGEST_SEARCH.toNanos();
            settle(late ? blockAll(half, timeout) : half);
        }
        return List.of();
    }

    private List<Entry> blockLocked(List<Entry> entries) {
        if (transactions.areFree(entries, layout)) {
            return entries;
        }
        return entries.size() == 1
                ? List.of(entries.get(0).block())
                : halves(entries).stream()
                        .flatMap(half -> blockLocked(half).stream())
                        .toList();
    }

    private static List<Entry> blockAll(List<Entry> entries, RuntimeException cause) {
        if (entries.stream().allMatch(Entry::blocked)) {
            throw cause;
        }
        return entries.stream().map(Entry::block).toList();
    }

    private static List<List<Entry>> halves(List<Entry> entries) {
        int middle = entries.size() / 2;
        return List.of(entries.subList(0, middle), entries.subList(middle, entries.size()));
    }
}
