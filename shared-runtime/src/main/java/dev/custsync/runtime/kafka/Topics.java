package dev.custsync.runtime.kafka;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Outcome;
import dev.custsync.runtime.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.ProducerRecord;

/** The topics and consumer groups of one installation. */
public record Topics(String prefix, int partitions) {

    public Topics(Settings settings) {
        this(settings.name(), settings.partitions());
    }

    public String live() {
        return prefix + ".requests.live";
    }

    public String backfill() {
        return prefix + ".requests.backfill";
    }

    public String details() {
        return prefix + ".details";
    }

    public String misses() {
        return prefix + ".misses";
    }

    public String deadLetters() {
        return prefix + ".dead-letters";
    }

    public String control() {
        return prefix + ".control";
    }

    public List<String> requests() {
        return List.of(live(), backfill());
    }

    public List<String> outcomes() {
        return List.of(details(), misses());
    }

    public String enrichmentGroup() {
        return prefix + ".enrichment";
    }

    public String writerGroup() {
        return prefix + ".writer";
    }

    public String replayGroup() {
        return prefix + ".replay";
    }

    /** An outcome in its topic, keyed by the customer id. */
    public ProducerRecord<byte[], byte[]> recordOf(Outcome outcome) {
        String id = outcome.id();
        return new ProducerRecord<>(
                outcome instanceof Detail ? details() : misses(),
                id == null ? null : id.getBytes(StandardCharsets.UTF_8),
                Messages.write(outcome));
    }

    /** Every topic as a service would create it. The broker's default decides the replication factor. */
    public List<NewTopic> definitions() {
        // Shorter than the 7 days that Kafka keeps an idle group's offsets.
        Map<String, String> requests = Map.of("retention.ms", days(3), "segment.ms", days(1));
        return List.of(
                topic(live(), partitions, requests),
                topic(backfill(), partitions, requests),
                topic(
                        details(),
                        partitions,
                        Map.of(
                                "cleanup.policy", "compact",
                                // Two source rows may share an id: the writer must have seen both before one goes.
                                "min.compaction.lag.ms", days(7),
                                "max.compaction.lag.ms", days(14))),
                topic(misses(), partitions, Map.of("retention.ms", days(7))),
                topic(deadLetters(), 1, Map.of("retention.ms", days(30))),
                topic(control(), 1, Map.of("cleanup.policy", "compact", "segment.ms", "600000")));
    }

    private static NewTopic topic(String name, int partitions, Map<String, String> configs) {
        return new NewTopic(name, Optional.of(partitions), Optional.empty()).configs(new TreeMap<>(configs));
    }

    private static String days(int days) {
        return Long.toString(Duration.ofDays(days).toMillis());
    }
}
