package dev.custsync.producer.dispatch;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Miss;
import dev.custsync.model.Request;
import dev.custsync.model.api.Customer;
import dev.custsync.producer.scan.Candidate;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.Topics;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The one way from the source table into the request topics, for one term of leadership. */
public final class Dispatcher implements AutoCloseable {

    /** Beyond this, new rows wait in the table, where catch-up finds them. */
    private static final long MOST_LIVE_ROWS = 100_000;

    /** {@code left} are the rows that are free to be asked for, and were not. */
    public record Sent(int rows, int calls, List<Candidate> left) {}

    /** Open it before reading rows, and send them through it. */
    public final class Reading implements AutoCloseable {
        private final OnTheWay.View view = onTheWay.open();

        /**
         * Returns once Kafka has the requests. Rows that are on their way are dropped, and rows that cannot be asked
         * about fail without a call.
         *
         * @param howMany given the number of rows that are free to be asked for, how many of them to send
         */
        public Sent send(long run, List<Candidate> read, IntUnaryOperator howMany) {
            return read.isEmpty() ? new Sent(0, 0, List.of()) : dispatch(view, run, read, howMany);
        }

        @Override
        public void close() {
            view.close();
        }
    }

    private final Surroundings around;
    private final Topics topics;
    private final BooleanSupplier leading;
    private final OnTheWay onTheWay;
    private final Lead lead;
    private final Spread spread = new Spread();
    private final Witnesses witnesses;
    private final Producer<byte[], byte[]> producer;
    private volatile long waitingRunCalls;
    private volatile @Nullable RuntimeException failure;

    public Dispatcher(Surroundings around, long settledBefore, BooleanSupplier leading) {
        this.around = around;
        this.topics = new Topics(around.settings());
        this.leading = leading;
        this.witnesses =
                new Witnesses(around.stepper(), () -> around.state().read().floor());
        GroupOffsets enrichment = enrichmentOffsets();
        GroupOffsets writer = writerOffsets();
        this.onTheWay = Handover.read(around.clients(), topics, enrichment, writer, settledBefore);
        this.waitingRunCalls = enrichment.lag(topics.backfill());
        this.lead = new Lead(around.settings(), backlog(writer), System.nanoTime());
        this.producer = around.clients().producer(Map.of());
    }

    public Reading reading() {
        return new Reading();
    }

    /** Rows that a run may send now. */
    public long roomForRuns() {
        return Math.min(lead.room(), Lead.MOST_ROWS_ON_THE_WAY - onTheWay.rows());
    }

    public boolean hasRoomForLive() {
        return onTheWay.liveRows() < MOST_LIVE_ROWS;
    }

    /** The requests of runs that the API has yet to answer. */
    public long waitingRunCalls() {
        return waitingRunCalls;
    }

    public boolean hasRowsOf(long run) {
        return onTheWay.hasRowsOf(run);
    }

    /** Above the stamp of every request so far. */
    public long nextStamp() {
        return onTheWay.nextStamp();
    }

    public long settledBefore() {
        return onTheWay.settledBefore();
    }

    /** After a failed send nobody knows what is on its way, so this dispatcher is of no more use. */
    public void requireSound() {
        if (failure != null) {
            throw failure;
        }
    }

    /** Learns from the groups' offsets what has been written. */
    public void follow() {
        List<Shipment> published = onTheWay.published();
        if (published.isEmpty() && roomForRuns() > 0 && waitingRunCalls == 0) {
            return;
        }
        GroupOffsets enrichment = enrichmentOffsets();
        GroupOffsets writer = writerOffsets();
        onTheWay.settle(published, enrichment, writer);
        spread.measured(enrichment);
        waitingRunCalls = enrichment.lag(topics.backfill());
        lead.measured(backlog(writer), System.nanoTime());
    }

    private Sent dispatch(OnTheWay.View view, long run, List<Candidate> read, IntUnaryOperator howMany) {
        Map<Boolean, List<Candidate>> byDefect = read.stream()
                .filter(row -> row.held() != Candidate.Held.DUE)
                .collect(Collectors.partitioningBy(row -> row.defect().isPresent()));
        List<Customer> known = witnesses.near(read.get(0).key());
        long clock = requireNonNull(around.readers()
                .queryForObject("SELECT TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6))", Long.class));
        try {
            requireSound();
            if (!leading.getAsBoolean()) {
                throw new IllegalStateException("this replica cannot be sure that it still leads");
            }
            fail(onTheWay.claim(view, run, clock, requireNonNull(byDefect.get(true)), free -> free));
            OnTheWay.Claim claim = onTheWay.claim(view, run, clock, requireNonNull(byDefect.get(false)), howMany);
            return new Sent(claim.taken().size(), request(claim, known), claim.left());
        } catch (RuntimeException e) {
            failure = e;
            throw e;
        }
    }

    private int request(OnTheWay.Claim claim, List<Customer> known) {
        Shipment shipment = claim.shipment();
        boolean live = shipment.run == Request.LIVE;
        List<TopicPartition> partitions = around.keeper().partitions(live ? topics.live() : topics.backfill());
        List<Future<RecordMetadata>> sends = new ArrayList<>();
        for (byte[] message : Batches.of(
                claim.taken().stream().map(Candidate::row).toList(),
                around.settings().api().batchSize(),
                rows -> new Request(shipment.stamp, shipment.run, rows, known))) {
            TopicPartition partition = spread.next(partitions);
            sends.add(producer.send(new ProducerRecord<>(partition.topic(), partition.partition(), null, message)));
        }
        Map<TopicPartition, Long> ends = new HashMap<>();
        for (Future<RecordMetadata> send : sends) {
            RecordMetadata stored = KafkaClients.result(send);
            ends.merge(new TopicPartition(stored.topic(), stored.partition()), stored.offset() + 1, Math::max);
        }
        onTheWay.published(shipment, ends);
        if (!live) {
            lead.published(shipment.size());
        }
        return sends.size();
    }

    private void fail(OnTheWay.Claim claim) {
        claim.taken().stream()
                .map(row -> new Miss(
                        row.key(),
                        row.id(),
                        claim.shipment().stamp,
                        Miss.Kind.FAILED,
                        row.defect().orElseThrow()))
                .map(miss -> producer.send(topics.recordOf(miss)))
                .toList()
                .forEach(KafkaClients::result);
        onTheWay.published(claim.shipment(), Map.of());
    }

    private long backlog(GroupOffsets writer) {
        return waitingRunCalls * around.settings().api().batchSize() + writer.lag();
    }

    private GroupOffsets enrichmentOffsets() {
        return GroupOffsets.read(
                around.admin(), topics.enrichmentGroup(), around.keeper().partitions(topics.requests()));
    }

    private GroupOffsets writerOffsets() {
        return GroupOffsets.read(
                around.admin(), topics.writerGroup(), around.keeper().partitions(topics.outcomes()));
    }

    /** For the term's other messages, which must end with it too. */
    public Producer<byte[], byte[]> producer() {
        return producer;
    }

    /** Drops whatever is unsent: another leader may be at work by now. */
    @Override
    public void close() {
        producer.close(Duration.ZERO);
    }
}
