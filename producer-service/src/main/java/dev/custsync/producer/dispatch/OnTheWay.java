package dev.custsync.producer.dispatch;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Request;
import dev.custsync.producer.scan.Candidate;
import dev.custsync.runtime.kafka.GroupOffsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/**
 * The rows that have been requested and not yet written. They still look pending in the table, so every reader passes
 * its rows through here, and none is asked for twice. Sweeps therefore need not wait for the pipeline to empty.
 *
 * <p>A row can be read as pending and be written a moment later. So a reader opens a {@link View} before it reads, and
 * that view remembers the shipments that settle while it is open.
 */
final class OnTheWay {

    /** What a reader got: a shipment for {@code taken}, and the free rows that it chose to leave. */
    record Claim(Shipment shipment, List<Candidate> taken, List<Candidate> left) {}

    final class View implements AutoCloseable {
        private final List<Shipment> settledSince = new ArrayList<>();

        @Override
        public void close() {
            synchronized (OnTheWay.this) {
                views.remove(this);
            }
        }
    }

    private final Set<Shipment> shipments = new LinkedHashSet<>();
    private final Set<View> views = new HashSet<>();
    private long nextStamp;
    private long liveRows;
    private long rows;

    /** No stamp is ever lower than {@code settledBefore}, even if the database's clock steps back. */
    OnTheWay(long settledBefore) {
        this.nextStamp = settledBefore;
    }

    synchronized View open() {
        View view = new View();
        views.add(view);
        return view;
    }

    /**
     * Claims the first of the rows that are free.
     *
     * @param howMany given the number of free rows, how many to take
     */
    synchronized Claim claim(View view, long run, long clock, List<Candidate> read, IntUnaryOperator howMany) {
        LongSummaryStatistics span = keys(read).summaryStatistics();
        List<Shipment> near = Stream.concat(shipments.stream(), view.settledSince.stream())
                .filter(shipment -> shipment.overlaps(span.getMin(), span.getMax()))
                .toList();
        List<Candidate> free = near.isEmpty()
                ? read
                : read.stream()
                        .filter(row -> near.stream()
                                .noneMatch(
                                        shipment -> shipment.contains(row.key().longValue())))
                        .toList();
        int count = howMany.applyAsInt(free.size());
        List<Candidate> taken = free.subList(0, count);
        Shipment shipment = new Shipment(run, Math.max(clock, nextStamp), keys(taken));
        if (count > 0) {
            add(shipment);
        }
        return new Claim(shipment, taken, free.subList(count, free.size()));
    }

    synchronized void add(Shipment shipment) {
        shipments.add(shipment);
        nextStamp = Math.max(nextStamp, shipment.stamp + 1);
        count(shipment, 1);
    }

    synchronized void published(Shipment shipment, Map<TopicPartition, Long> requestEnds) {
        shipment.requestEnds = requestEnds;
    }

    /** Those that Kafka has. Offsets that are read after this call can be held against them. */
    synchronized List<Shipment> published() {
        return shipments.stream()
                .filter(shipment -> shipment.requestEnds != null)
                .toList();
    }

    /** The writer's offsets must have been read after the enrichment's. */
    synchronized void settle(List<Shipment> published, GroupOffsets enrichment, GroupOffsets writer) {
        Map<TopicPartition, Long> outcomeEnds = writer.ends();
        for (Shipment shipment : published) {
            if (shipment.outcomeEnds == null && enrichment.hasReached(requireNonNull(shipment.requestEnds))) {
                shipment.outcomeEnds = outcomeEnds;
            }
            if (shipment.outcomeEnds != null && writer.hasReached(shipment.outcomeEnds) && shipments.remove(shipment)) {
                count(shipment, -1);
                views.forEach(view -> view.settledSince.add(shipment));
            }
        }
    }

    /** Every request with a lower stamp has been dealt with. */
    synchronized long settledBefore() {
        return shipments.stream().mapToLong(shipment -> shipment.stamp).min().orElse(nextStamp);
    }

    synchronized long nextStamp() {
        return nextStamp;
    }

    synchronized boolean hasRowsOf(long run) {
        return shipments.stream().anyMatch(shipment -> shipment.run == run || shipment.run == Shipment.ANY_RUN);
    }

    synchronized long rows() {
        return rows;
    }

    synchronized long liveRows() {
        return liveRows;
    }

    private void count(Shipment shipment, int sign) {
        rows += (long) sign * shipment.size();
        liveRows += shipment.run == Request.LIVE ? (long) sign * shipment.size() : 0;
    }

    private static LongStream keys(List<Candidate> rows) {
        return rows.stream().mapToLong(row -> row.key().longValue());
    }
}
