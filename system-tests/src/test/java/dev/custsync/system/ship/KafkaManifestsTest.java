package dev.custsync.system.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import kafka.server.KafkaConfig;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the manifests say about Kafka, beside what the services and the broker's own code expect. */
class KafkaManifestsTest {

    private final Topics topics =
            new Topics(SettingsReader.read(SettingsFile.load(Project.ROOT.resolve("k8s/custsync.yml"))));

    @Test
    void strimziMakesTheTopicsThatTheServicesWould() {
        List<JsonNode> documents = Project.documents(Project.read("k8s/strimzi/topics.yaml"));

        assertThat(documents).map(KafkaManifestsTest::topic).isEqualTo(topics.definitions());
    }

    @Test
    void kedaWatchesEnrichmentsBacklogAndNeverScalesAboveThePartitions() {
        JsonNode spec = Project.documents(Project.read("k8s/components/keda/scaled-object.yaml"))
                .get(0)
                .path("spec");

        assertThat(spec.path("maxReplicaCount").asInt()).isEqualTo(topics.partitions());
        assertThat(spec.at("/triggers/0/metadata/consumerGroup").asString()).isEqualTo(topics.enrichmentGroup());
        assertThat(spec.at("/triggers/0/metadata/topic").asString()).isEqualTo(topics.backfill());
    }

    @Test
    void theBrokerAcceptsTheTrialsVariables() {
        Properties settings = new Properties();
        for (String line : Project.read("k8s/trial/kafka.env").lines().toList()) {
            String[] variable = line.split("=", 2);
            String name = variable[0].replaceFirst("^KAFKA_", "").replace('_', '.');
            settings.put(name.toLowerCase(Locale.ROOT), variable[1]);
        }
        // These two are for the image's start script.
        String clusterId = (String) settings.remove("cluster.id");
        settings.remove("heap.opts");

        assertThat(Uuid.fromString(clusterId)).hasToString(clusterId);
        assertThat(settings.stringPropertyNames())
                .isSubsetOf(KafkaConfig.configDef().names());
        assertThat(KafkaConfig.fromProps(settings, false).nodeId()).isEqualTo(1);
    }

    private static NewTopic topic(JsonNode document) {
        Map<String, String> configs = new HashMap<>();
        document.at("/spec/config").forEachEntry((name, value) -> configs.put(name, value.asString()));
        return new NewTopic(
                        document.at("/metadata/name").asString(),
                        Optional.of(document.at("/spec/partitions").asInt()),
                        Optional.empty())
                .configs(configs);
    }
}
