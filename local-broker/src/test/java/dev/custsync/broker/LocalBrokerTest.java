package dev.custsync.broker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalBrokerTest {
    private static final String TOPIC = "notes";
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @TempDir
    Path folder;

    @Test
    void messagesOffsetsAndTheClusterIdSurviveARestartOnAnotherPort() throws Exception {
        Path data = folder.resolve("with a space");
        String clusterId;
        int firstPort;
        try (LocalBroker broker = LocalBroker.start(data)) {
            firstPort = broker.port();
            clusterId = createTopic(client(broker.bootstrapServers()));
            send(broker.bootstrapServers(), "read before");
            assertThat(readAndCommit(broker.bootstrapServers())).containsExactly("read before");
            send(broker.bootstrapServers(), "left unread");
            assertThatThrownBy(() -> LocalBroker.start(data)).hasMessageContaining("already using");
        }
        try (DataFolder stopped = DataFolder.claim(data)) {
            assertThat(stopped.crashed()).isFalse();
        }
        try (ServerSocket taken = Loopback.listen(firstPort);
                LocalBroker broker = LocalBroker.start(data);
                Admin admin = Admin.create(client(broker.bootstrapServers()))) {
            assertThat(broker.port()).isNotEqualTo(taken.getLocalPort());
            assertThat(admin.describeCluster().clusterId().get()).isEqualTo(clusterId);
            assertThat(readAndCommit(broker.bootstrapServers())).containsExactly("left unread");
        }
    }

    @Test
    void aFolderIsRefusedWhileAnotherProcessHasItAndIsWholeOnceThatIsKilled() throws Exception {
        Path data = folder.resolve("data");
        Path output = folder.resolve("output");
        int port = Loopback.freePort();
        Process other = brokerProcess(data, port, output);
        try {
            await().atMost(PATIENCE).until(() -> Files.readString(output).contains("Kafka listens on"));
            createTopic(client(Loopback.HOST + ":" + port));
            send(Loopback.HOST + ":" + port, "before the kill");

            assertThatThrownBy(() -> LocalBroker.start(data))
                    .isInstanceOf(BrokerStartException.class)
                    .hasMessageContaining("Another broker is already using " + data.toRealPath());
        } finally {
            other.destroyForcibly().waitFor();
        }
        try (LocalBroker broker = LocalBroker.start(data)) {
            send(broker.bootstrapServers(), "after the kill");
            assertThat(readAndCommit(broker.bootstrapServers())).containsExactly("before the kill", "after the kill");
        }
    }

    @Test
    void aTakenPortIsNamedAndTheFolderStaysFree() throws Exception {
        try (ServerSocket taken = Loopback.listen(0)) {
            assertThatThrownBy(() -> LocalBroker.start(folder, taken.getLocalPort(), Map.of()))
                    .isInstanceOf(BrokerStartException.class)
                    .hasMessageContaining("port " + taken.getLocalPort());
        }
        DataFolder.claim(folder).close();
    }

    @Test
    void overridesCanRequireAPasswordAndPermissions() throws Exception {
        Map<String, String> secured = Map.of(
                "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.client.plain.sasl.jaas.config",
                        PLAIN + "username=admin password=secret user_admin=secret user_guest=secret;",
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users", "User:admin;User:ANONYMOUS");
        try (LocalBroker broker = LocalBroker.start(folder, 0, secured)) {
            assertThatThrownBy(() -> createTopic(login(broker, "admin", "wrong")))
                    .hasCauseInstanceOf(SaslAuthenticationException.class);
            assertThatThrownBy(() -> createTopic(login(broker, "guest", "secret")))
                    .hasCauseInstanceOf(TopicAuthorizationException.class);
            assertThat(createTopic(login(broker, "admin", "secret"))).isNotBlank();
        }
    }

    private static Process brokerProcess(Path data, int port, Path output) throws IOException {
        return new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx96m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LocalBroker.class.getName(),
                        data.toString(),
                        Integer.toString(port))
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
    }

    private static Map<String, Object> client(String servers) {
        return new HashMap<>(Map.of("bootstrap.servers", servers));
    }

    private static Map<String, Object> login(LocalBroker broker, String user, String password) {
        Map<String, Object> settings = client(broker.bootstrapServers());
        settings.put("security.protocol", "SASL_PLAINTEXT");
        settings.put("sasl.mechanism", "PLAIN");
        settings.put("sasl.jaas.config", PLAIN + "username=" + user + " password=" + password + ";");
        return settings;
    }

    /** Returns the cluster's id. */
    private static String createTopic(Map<String, Object> settings) throws Exception {
        try (Admin admin = Admin.create(settings)) {
            admin.createTopics(List.of(new NewTopic(TOPIC, 1, (short) 1))).all().get();
            return admin.describeCluster().clusterId().get();
        }
    }

    private static void send(String servers, String text) throws Exception {
        try (var producer = new KafkaProducer<>(client(servers), new StringSerializer(), new StringSerializer())) {
            producer.send(new ProducerRecord<>(TOPIC, text)).get();
        }
    }

    private static List<String> readAndCommit(String servers) {
        Map<String, Object> settings = client(servers);
        settings.putAll(Map.of("group.id", "readers", "auto.offset.reset", "earliest", "fetch.max.wait.ms", 10));
        List<String> texts = new ArrayList<>();
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(TOPIC));
            consumer.poll(PATIENCE).forEach(message -> texts.add(message.value()));
            consumer.commitSync();
        }
        return texts;
    }
}
