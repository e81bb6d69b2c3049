package dev.custsync.producer.dispatch;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Detail;
import dev.custsync.model.Message;
import dev.custsync.model.Messages;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.model.Request;
import dev.custsync.runtime.kafka.GroupOffsets;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.Topics;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Finds out from Kafka what earlier leaders have left on the way: whatever either group has yet to finish. */
final class Handover {

    private static final Duration PATIENCE = Duration.ofSeconds(15);

    /** Requests that were published together share a run and a stamp. */
    private record Origin(long run, long stamp) {}

    private Handover() {}

    /** The writer's offsets must have been read after the enrichment's. */
    static OnTheWay read(
            KafkaClients clients, Topics topics, GroupOffsets enrichment, GroupOffsets writer, long settledBefore) {
        OnTheWay onTheWay = new OnTheWay(settledBefore);
        Map<Origin, LongStream.Builder> requested = new LinkedHashMap<>();
        readUnfinished(
                clients,
                enrichment,
                record -> parse(record, Request.class)
                        .filter(request -> request.at() >= settledBefore)
                        .ifPresent(request -> {
                            var keys = requested.computeIfAbsent(
                                    new Origin(request.run(), request.at()), origin -> LongStream.builder());
                            request.rows().forEach(row -> keys.add(row.key().longValue()));
                        }));
        Map<TopicPartition, Long> requestEnds = enrichment.ends();
        requested.forEach((origin, keys) -> {
            Shipment shipment = new Shipment(origin.run(), origin.stamp(), keys.build());
            shipment.requestEnds = requestEnds;
            onTheWay.add(shipment);
        });

        if (writer.lag() > 0) {
            LongStream.Builder keys = LongStream.builder();
            readUnfinished(clients, writer, record -> {
                Class<? extends Outcome> type = record.topic().equals(topics.details()) ? Detail.class : Miss.class;
                parse(record, type).ifPresent(outcome -> keys.add(outcome.key().longValue()));
            });
            Shipment unwritten = new Shipment(Shipment.ANY_RUN, settledBefore, keys.build());
            unwritten.requestEnds = Map.of();
            unwritten.outcomeEnds = writer.ends();
            onTheWay.add(unwritten);
        }
        return onTheWay;
    }

    private static void readUnfinished(
            KafkaClients clients, GroupOffsets offsets, Consumer<ConsumerRecord<byte[], byte[]>> reader) {
        Map<TopicPartition, GroupOffsets.Position> open = new HashMap<>(offsets.positions());
        open.values().removeIf(position -> position.lag() == 0);
        if (open.isEmpty()) {
            return;
        }
        try (KafkaConsumer<byte[], byte[]> consumer = clients.reader()) {
            consumer.assign(open.keySet());
            // More than this was never on the way: the group has been reset, and is reading finished work again.
            long most = Lead.MOST_ROWS_ON_THE_WAY / open.size();
            open.forEach((partition, at) -> consumer.seek(partition, Math.max(at.next(), at.end() - most)));
            long deadline = System.nanoTime() + PATIENCE.toNanos();
            while (open.entrySet().stream()
                    .anyMatch(
                            at -> consumer.position(at.getKey()) < at.getValue().end())) {
                if (System.nanoTime() - deadline > 0) {
                    throw new KafkaException("the unfinished messages could not be read in time");
                }
                for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
                    var position = requireNonNull(open.get(new TopicPartition(record.topic(), record.partition())));
                    if (!position.hasFinished(record.offset())) {
                        reader.accept(record);
                    }
                    deadline = System.nanoTime() + PATIENCE.toNanos();
                }
            }
        }
    }

    /** An unreadable message has no rows; its own consumer moves it to the dead letters. */
    private static <M extends Message> Optional<M> parse(ConsumerRecord<byte[], byte[]> record, Class<M> type) {
        try {
            return Optional.of(Messages.read(record.value(), type));
        } catch (Messages.UnreadableException e) {
            return Optional.empty();
        }
    }
}
