package dev.custsync.cli.doctor;

import static dev.custsync.runtime.kafka.KafkaClients.result;

import dev.custsync.cli.run.Pipeline;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.CreateTopicsOptions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.boot.ssl.NoSuchSslBundleException;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.ConfigurableEnvironment;

/** Whether the broker answers, and whether each topic exists or could be created. */
final class KafkaCheck {

    private static final String KAFKA = "kafka";

    private KafkaCheck() {}

    static void run(ConfigurableEnvironment environment, Settings settings, SslBundles bundles, Report report) {
        if (Pipeline.needsOwnBroker(environment)) {
            report.ok(
                    KAFKA,
                    "spring.kafka.bootstrap-servers is not set, so 'custsync run' will use its embedded broker, with"
                            + " its data in " + settings.dataDir() + ".");
            return;
        }
        KafkaClients clients;
        Admin admin;
        try {
            clients = new KafkaClients(
                    Binder.get(environment).bindOrCreate("spring.kafka", KafkaProperties.class), bundles);
            admin = clients.admin();
        } catch (BindException | KafkaException | NoSuchSslBundleException e) {
            report.problem(KAFKA, "No client can be made (" + Trouble.describe(e) + "). Check spring.kafka.");
            return;
        }
        try {
            report.ok(KAFKA, "Kafka at " + clients.address() + " answers. " + topics(admin, new Topics(settings)));
        } catch (KafkaException e) {
            report.problem(KAFKA, TopicKeeper.explain(e, clients.address()));
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static String topics(Admin admin, Topics topics) {
        Set<String> existing = result(admin.listTopics().names());
        List<NewTopic> missing = topics.definitions().stream()
                .filter(topic -> !existing.contains(topic.name()))
                .toList();
        result(admin.createTopics(missing, new CreateTopicsOptions().validateOnly(true))
                .all());
        for (String group : List.of(topics.enrichmentGroup(), topics.writerGroup())) {
            result(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata());
        }
        return missing.isEmpty() ? "All topics exist." : "The first start will create " + missing.size() + " topics.";
    }
}
