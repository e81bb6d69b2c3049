package dev.custsync.enrichment;

import dev.custsync.enrichment.api.CustomerApis;
import dev.custsync.enrichment.gate.Gate;
import dev.custsync.enrichment.gate.Orders;
import dev.custsync.enrichment.gate.OutcomePublisher;
import dev.custsync.enrichment.window.RequestConsumer;
import dev.custsync.model.ReplicaState;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.RuntimeConfiguration;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.Announcer;
import dev.custsync.runtime.kafka.ConsumerGroup;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import org.apache.kafka.clients.producer.Producer;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The beans of the enrichment service. */
@Configuration(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
public class EnrichmentConfiguration {

    @Bean
    CustomerApi customerApi(Settings settings, SslBundles sslBundles) {
        return CustomerApis.create(settings, sslBundles);
    }

    @Bean
    Gate gate(
            CustomerApi api,
            Settings settings,
            Producer<byte[], byte[]> producer,
            Pulses pulses,
            MeterRegistry meters) {
        return new Gate(api, settings.api(), new OutcomePublisher(producer, new Topics(settings)), pulses, meters);
    }

    @Bean
    Orders orders(Gate gate, Settings settings, ControlFeed feed, TopicKeeper keeper) {
        return new Orders(gate, settings, feed, keeper);
    }

    @Bean
    ConsumerGroup enrichmentConsumers(
            Settings settings,
            Gate gate,
            Orders orders,
            DeadLetters deadLetters,
            KafkaClients clients,
            TopicKeeper keeper,
            Pulses pulses) {
        ConsumerGroup group =
                new ConsumerGroup(RequestConsumer.spec(settings, gate, orders, deadLetters), clients, keeper, pulses);
        orders.follow(group::rebalance);
        return group;
    }

    @Bean
    AutoCloseable enrichmentReport(Producer<byte[], byte[]> producer, Topics topics, Pulses pulses, Gate gate) {
        return Announcer.report(producer, topics, pulses, ReplicaState.Enrichment.KEY_PREFIX, gate::state);
    }
}
