package dev.custsync.producer.admin.inspect;

import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.Topics;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;

/** Says when Kafka drops what it has about an erased customer. It asks the broker, as an administrator may have made the topics. */
final class Retention {

    private static final double DAY = Duration.ofDays(1).toMillis();
    private static final double FOREVER_DAYS = 36_500;

    private Retention() {}

    static String describe(Admin admin, Topics topics) {
        try {
            return "Kafka drops the last copy of the details " + deadline(admin, List.of(topics.details()), false)
                    + ", and messages that name only the id "
                    + deadline(
                            admin, List.of(topics.live(), topics.backfill(), topics.misses(), topics.details()), true)
                    + ".";
        } catch (AuthorizationException e) {
            return "Kafka drops its last copies as the topics' retention and max.compaction.lag.ms say; custsync may not read those.";
        }
    }

    private static String deadline(Admin admin, List<String> topics, boolean tombstoneToo) {
        List<ConfigResource> resources = topics.stream()
                .map(name -> new ConfigResource(ConfigResource.Type.TOPIC, name))
                .toList();
        double days =
                Math.ceil(KafkaClients.result(admin.describeConfigs(resources).all()).values().stream()
                        .mapToDouble(config -> millis(config, tombstoneToo) / DAY)
                        .max()
                        .orElse(0));
        return days > FOREVER_DAYS
                ? "at no set time (set a retention, or max.compaction.lag.ms, on the topics)"
                : "by about " + LocalDate.now(ZoneOffset.UTC).plusDays((long) days) + " (in " + (long) days + " days)";
    }

    /** Retention drops whole segments, so a message may wait for its segment to close. */
    private static double millis(Config config, boolean tombstoneToo) {
        ConfigEntry policy = config.get(TopicConfig.CLEANUP_POLICY_CONFIG);
        return policy != null && String.valueOf(policy.value()).contains(TopicConfig.CLEANUP_POLICY_COMPACT)
                ? millis(config, TopicConfig.MAX_COMPACTION_LAG_MS_CONFIG)
                        + (tombstoneToo ? millis(config, TopicConfig.DELETE_RETENTION_MS_CONFIG) : 0)
                : millis(config, TopicConfig.RETENTION_MS_CONFIG) + millis(config, TopicConfig.SEGMENT_MS_CONFIG);
    }

    private static double millis(Config config, String name) {
        ConfigEntry entry = config.get(name);
        return entry == null || entry.value() == null || entry.value().startsWith("-")
                ? Double.POSITIVE_INFINITY
                : Double.parseDouble(entry.value());
    }
}
