package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.LocalBroker;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.system.harness.Arrivals;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.KafkaView;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A broker that wants SASL, and lets the services read and write their own topics and do nothing else. */
@SystemTest
class CompanyKafkaTest {

    private static final String PLAIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"admin\" password=\"admin\"";
    private static final String SCRAM = "org.apache.kafka.common.security.scram.ScramLoginModule required";

    private Admin administrator;

    @BeforeEach
    void startBroker(Installation it) {
        LocalBroker broker = it.closing(LocalBroker.start(
                it.newFile("kafka"),
                0,
                Map.of(
                        "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-256",
                        "sasl.mechanism.inter.broker.protocol", "PLAIN",
                        "listener.name.client.plain.sasl.jaas.config", PLAIN + " user_admin=\"admin\";",
                        "listener.name.client.scram-sha-256.sasl.jaas.config", SCRAM + ";",
                        "listener.name.client.scram-sha-256.connections.max.reauth.ms", "3000",
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users", "User:admin;User:ANONYMOUS")));
        administrator = it.closing(new KafkaView(Map.of(
                        "bootstrap.servers",
                        broker.bootstrapServers(),
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        PLAIN + ";")))
                .admin();
        setPassword("right-secret");
        KafkaClients.result(administrator
                .createAcls(List.of(
                        allow(it, ResourceType.TOPIC, AclOperation.READ),
                        allow(it, ResourceType.TOPIC, AclOperation.WRITE),
                        allow(it, ResourceType.GROUP, AclOperation.READ)))
                .all());
        it.set(Installation.KAFKA, broker.bootstrapServers())
                .set("spring.kafka.security.protocol", "SASL_PLAINTEXT")
                .set("spring.kafka.properties.sasl.mechanism", "SCRAM-SHA-256")
                .set("custsync.capture.mode", "poll")
                .set("custsync.parallelism", null);
    }

    @Test
    void itNamesWhatIsMissingThenWorksOnAnAdministratorsTopicsAndOutlivesRefusedLogins(Installation it) {
        it.customers(0).expect().repeatedCalls(20);
        assertThat(logIn(it, "wrong-secret").cli("run", "--until-done").err())
                .contains("refused the connection", "SASL")
                .doesNotContain("wrong-secret")
                .hasLineCount(1);
        assertThat(logIn(it, "right-secret").cli("run", "--until-done").err())
                .contains("administrator")
                .hasLineCount(1);

        KafkaClients.result(administrator
                .createTopics(it.topics().definitions().stream()
                        .map(topic -> new NewTopic(topic.name(), 3, (short) 1))
                        .toList())
                .all());
        Replica replica = it.start();
        it.insert(Ids.fresh("before", 300));
        it.awaitDone();

        setPassword("rotated-secret");
        try (Arrivals unused = new Arrivals(it.schema(), 3, Duration.ofMillis(300))) {
            it.awaitLog("SaslAuthenticationException");
            Patience.holds(
                    Duration.ofSeconds(4), () -> assertThat(replica.isLive()).isTrue());
            setPassword("right-secret");
        }
        it.insert(Ids.fresh("after", 300));
        it.awaitDone();

        assertThat(replica.isLive()).isTrue();
        assertThat(it.log()).doesNotContain("right-secret");
    }

    private static Installation logIn(Installation it, String password) {
        return it.set(
                "spring.kafka.properties.sasl.jaas.config",
                SCRAM + " username=\"sync\" password=\"" + password + "\";");
    }

    private void setPassword(String password) {
        KafkaClients.result(administrator
                .alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "sync", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_256, 4096), password)))
                .all());
    }

    private static AclBinding allow(Installation it, ResourceType type, AclOperation operation) {
        return new AclBinding(
                new ResourcePattern(type, it.name() + ".", PatternType.PREFIXED),
                new AccessControlEntry("User:sync", "*", operation, AclPermissionType.ALLOW));
    }
}
