package dev.custsync.runtime.kafka;

import dev.custsync.model.Messages;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SslConfigs;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.springframework.boot.kafka.autoconfigure.KafkaConfigBuilder;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.boot.kafka.autoconfigure.SslBundleSslEngineFactory;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;

/**
 * Makes every Kafka client, so that the user's {@code spring.kafka.*} settings reach them all. Those override our
 * tuning, but not what the guarantees rest on. Keys and values are bytes; {@link Messages} reads them.
 */
public final class KafkaClients {

    private final KafkaProperties properties;
    private final SslBundles sslBundles;

    public KafkaClients(KafkaProperties properties, SslBundles sslBundles) {
        this.properties = properties;
        this.sslBundles = sslBundles;
    }

    public String address() {
        return String.join(",", properties.getBootstrapServers());
    }

    public Admin admin() {
        return Admin.create(merge(
                Map.of("request.timeout.ms", 5_000, "default.api.timeout.ms", 10_000),
                KafkaConfigBuilder.of(properties).admin().build(),
                properties.getAdmin().getSsl()));
    }

    public Producer<byte[], byte[]> producer(Map<String, ?> tuning) {
        Map<String, Object> defaults = new HashMap<>(Map.of(
                "compression.type",
                "lz4",
                "linger.ms",
                0,
                "batch.size",
                131_072,
                "buffer.memory",
                16 << 20,
                "request.timeout.ms",
                10_000,
                "delivery.timeout.ms",
                20_000,
                "max.block.ms",
                10_000));
        defaults.putAll(tuning);
        Map<String, Object> config = merge(
                defaults,
                KafkaConfigBuilder.of(properties).producer().build(),
                properties.getProducer().getSsl());
        config.put(ProducerConfig.ACKS_CONFIG, "all");
        config.put(ProducerConfig.KEY_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        config.put(ProducerConfig.VALUE_SERIALIZER_CLASS_CONFIG, ByteArraySerializer.class);
        return new KafkaProducer<>(config);
    }

    /** A consumer in no group, for {@code assign}. */
    public KafkaConsumer<byte[], byte[]> reader() {
        return new KafkaConsumer<>(consumerConfig(Map.of()));
    }

    Map<String, Object> consumerConfig(Map<String, ?> tuning) {
        Map<String, Object> defaults = new HashMap<>(Map.of(
                // A killed replica's partitions move after the session timeout.
                "session.timeout.ms",
                10_000,
                "heartbeat.interval.ms",
                1_500,
                "request.timeout.ms",
                10_000,
                "default.api.timeout.ms",
                10_000,
                "fetch.max.wait.ms",
                1_000,
                "fetch.max.bytes",
                4 << 20));
        defaults.putAll(tuning);
        Map<String, Object> config = merge(
                defaults,
                KafkaConfigBuilder.of(properties).consumer().build(),
                properties.getConsumer().getSsl());
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        config.put(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
        config.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
        config.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest");
        config.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        config.put(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        config.put(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class);
        return config;
    }

    private Map<String, Object> merge(Map<String, ?> tuning, Map<String, Object> users, KafkaProperties.Ssl ssl) {
        Map<String, Object> config = new HashMap<>(tuning);
        config.put(CommonClientConfigs.METADATA_MAX_AGE_CONFIG, 15_000);
        config.put(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, false);
        config.put(CommonClientConfigs.METRIC_REPORTER_CLASSES_CONFIG, "");
        config.putAll(users);
        // A client refuses to start if these are shorter than a request timeout that the user has raised.
        int request = millis(config, CommonClientConfigs.REQUEST_TIMEOUT_MS_CONFIG)
                + millis(config, ProducerConfig.LINGER_MS_CONFIG);
        for (String overall :
                List.of(CommonClientConfigs.DEFAULT_API_TIMEOUT_MS_CONFIG, ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG)) {
            config.computeIfPresent(overall, (name, value) -> Math.max(request, millis(config, name)));
        }
        String bundle =
                ssl.getBundle() != null ? ssl.getBundle() : properties.getSsl().getBundle();
        if (bundle != null) {
            config.put(SslConfigs.SSL_ENGINE_FACTORY_CLASS_CONFIG, SslBundleSslEngineFactory.class);
            config.put(SslBundle.class.getName(), sslBundles.getBundle(bundle));
        }
        return config;
    }

    private static int millis(Map<String, Object> config, String name) {
        return Integer.parseInt(config.getOrDefault(name, 0).toString().trim());
    }

    /** Waits for a client's result, which the client's own timeout bounds, and throws its failure as it is. */
    public static <T> T result(Future<T> future) {
        try {
            return future.get();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException cause ? cause : new KafkaException(e);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }
}
