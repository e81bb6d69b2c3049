package dev.custsync.runtime;

import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.kafka.autoconfigure.KafkaProperties;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;

/** The beans that every service has, once in a process however many services it runs. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(KafkaProperties.class)
public class RuntimeConfiguration {

    @Bean
    Settings settings(ConfigurableEnvironment environment) {
        return SettingsReader.read(environment);
    }

    @Bean
    Topics topics(Settings settings) {
        return new Topics(settings);
    }

    @Bean
    Pulses progress() {
        return new Pulses(System::nanoTime);
    }

    @Bean
    KafkaClients kafkaClients(KafkaProperties properties, SslBundles sslBundles) {
        return new KafkaClients(properties, sslBundles);
    }

    @Bean(destroyMethod = "")
    Admin admin(KafkaClients clients) {
        return clients.admin();
    }

    @Bean(destroyMethod = "")
    Producer<byte[], byte[]> producer(KafkaClients clients) {
        // The broker's work is per batch, and a shorter wait would make a backfill's batches tiny.
        return clients.producer(Map.of("linger.ms", 30));
    }

    /** Their own {@code close()} waits without limit for a broker that is down. */
    @Bean
    AutoCloseable clientCloser(Admin admin, Producer<byte[], byte[]> producer) {
        return () -> {
            producer.close(Duration.ofSeconds(2));
            admin.close(Duration.ZERO);
        };
    }

    @Bean
    @DependsOn("clientCloser")
    TopicKeeper topicKeeper(Admin admin, KafkaClients clients, Settings settings, Pulses pulses)
            throws InterruptedException {
        return new TopicKeeper(admin, clients, settings, pulses);
    }

    @Bean
    DeadLetters deadLetters(Producer<byte[], byte[]> producer, Topics topics) {
        return new DeadLetters(producer, topics);
    }

    @Bean
    @Lazy
    ControlFeed controlFeed(KafkaClients clients, TopicKeeper keeper, Topics topics, Pulses pulses) {
        return new ControlFeed(clients, keeper, topics, pulses);
    }
}
