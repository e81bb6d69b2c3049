package dev.custsync.runtime.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.custsync.broker.LocalBroker;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundleKey;
import org.springframework.boot.ssl.jks.JksSslStoreBundle;
import org.springframework.boot.ssl.jks.JksSslStoreDetails;

class KafkaClientsTest {

    private static final String PASSWORD = "for-this-test";

    @Test
    void aCompanysTlsBundleAndLongRequestTimeoutReachEveryClient(@TempDir Path folder) throws Exception {
        String store = selfSigned(folder.resolve("broker.p12"));
        Map<String, String> tls = Map.of(
                "listener.security.protocol.map",
                "CLIENT:SSL,CONTROLLER:PLAINTEXT",
                "ssl.keystore.type",
                "PKCS12",
                "ssl.keystore.location",
                store,
                "ssl.keystore.password",
                PASSWORD,
                "ssl.truststore.type",
                "PKCS12",
                "ssl.truststore.location",
                store,
                "ssl.truststore.password",
                PASSWORD,
                "ssl.client.auth",
                "required");
        try (LocalBroker broker = LocalBroker.start(folder.resolve("kafka"), 0, tls)) {
            KafkaProperties properties = new KafkaProperties();
            properties.setBootstrapServers(List.of(broker.bootstrapServers()));
            properties.getSecurity().setProtocol("SSL");
            properties.getSsl().setBundle("company");
            properties.getProperties().put("request.timeout.ms", "45000");
            JksSslStoreDetails details =
                    JksSslStoreDetails.forLocation("file:" + store).withPassword(PASSWORD);
            SslBundle bundle = SslBundle.of(new JksSslStoreBundle(details, details), SslBundleKey.of(PASSWORD));
            KafkaClients clients = new KafkaClients(properties, new DefaultSslBundleRegistry("company", bundle));
            Topics topics = new Topics("tls", 1);

            try (Admin admin = clients.admin();
                    Producer<byte[], byte[]> producer = clients.producer(Map.of());
                    KafkaConsumer<byte[], byte[]> reader = clients.reader()) {
                KafkaClients.result(admin.createTopics(topics.definitions()).all());
                KafkaClients.result(producer.send(new ProducerRecord<>(topics.live(), new byte[] {7})));
                reader.assign(List.of(new TopicPartition(topics.live(), 0)));

                ConsumerRecords<byte[], byte[]> read = await().atMost(Duration.ofMinutes(1))
                        .until(() -> reader.poll(Duration.ofMillis(100)), records -> !records.isEmpty());
                assertThat(read.iterator().next().value()).containsExactly(7);
            }
        }
    }

    private static String selfSigned(Path store) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        command.addAll(List.of(("-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -storepass " + PASSWORD)
                .split(" ", -1)));
        assertThat(new ProcessBuilder(command)
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor())
                .isZero();
        return store.toString();
    }
}
