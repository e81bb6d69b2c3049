package dev.custsync.writer;

import com.zaxxer.hikari.HikariDataSource;
import dev.custsync.model.Message;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.RuntimeConfiguration;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.Announcer;
import dev.custsync.runtime.kafka.ConsumerGroup;
import dev.custsync.runtime.kafka.DeadLetters;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.Database;
import dev.custsync.runtime.table.TableCheck;
import dev.custsync.writer.consume.HeldOutcomes;
import dev.custsync.writer.consume.OutcomeListener;
import dev.custsync.writer.consume.Polls;
import dev.custsync.writer.replay.Replayer;
import dev.custsync.writer.store.Fitness;
import dev.custsync.writer.store.Layouts;
import dev.custsync.writer.store.OutcomeStore;
import dev.custsync.writer.store.WriterMeters;
import dev.custsync.writer.store.WriterPool;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;

/** Everything that the writer consists of. */
@Configuration(proxyBeanMethods = false)
@Import(RuntimeConfiguration.class)
public class WriterConfiguration {

    @Bean
    WriterPool writerPool(HikariDataSource shared, Settings settings, ConfigurableEnvironment environment) {
        try (var connection = Database.from(environment).open()) {
            TableCheck.requireReady(new JdbcTemplate(connection), settings);
        }
        return new WriterPool(shared);
    }

    @Bean
    Fitness writerFitness() {
        return new Fitness(System::currentTimeMillis);
    }

    @Bean
    Layouts writerLayouts(WriterPool pool, Settings settings, Fitness fitness) {
        return new Layouts(pool.jdbc(), settings, fitness::tableChanged);
    }

    @Bean
    WriterMeters writerMeters(MeterRegistry registry) {
        return new WriterMeters(registry);
    }

    @Bean
    OutcomeStore writerStore(
            WriterPool pool, Layouts layouts, Settings settings, Fitness fitness, WriterMeters meters) {
        return new OutcomeStore(pool, layouts, settings, fitness, meters);
    }

    @Bean
    HeldOutcomes writerHeldOutcomes(OutcomeStore store, Layouts layouts, Fitness fitness, Pulses pulses) {
        return new HeldOutcomes(store, layouts, fitness, pulses);
    }

    @Bean
    ConsumerGroup writerConsumers(
            OutcomeStore store,
            HeldOutcomes held,
            DeadLetters deadLetters,
            Topics topics,
            KafkaClients clients,
            TopicKeeper keeper,
            Pulses pulses) {
        return new ConsumerGroup(
                Polls.spec(
                        topics.writerGroup(),
                        topics.outcomes(),
                        topics.partitions(),
                        () -> new OutcomeListener(store, held, deadLetters, topics)),
                clients,
                keeper,
                pulses);
    }

    @Bean
    Replayer writerReplayer(
            WriterPool pool,
            OutcomeStore store,
            Layouts layouts,
            Topics topics,
            Admin admin,
            KafkaClients clients,
            TopicKeeper keeper,
            Pulses pulses) {
        return new Replayer(pool.jdbc(), store, layouts, new Replayer.Kafka(topics, admin, clients, keeper), pulses);
    }

    @Bean
    AutoCloseable writerReport(
            @Qualifier("writerConsumers") ConsumerGroup consumers,
            HeldOutcomes held,
            Replayer replayer,
            Fitness fitness,
            WriterMeters meters,
            Producer<byte[], byte[]> producer,
            Topics topics,
            Pulses pulses) {
        return Announcer.report(producer, topics, pulses, ReplicaState.Writer.KEY_PREFIX, () -> {
            ReplicaState.Wait unfit = fitness.unfit();
            ReplicaState.Wait waiting = unfit != null
                    ? unfit
                    : Stream.of(consumers.trouble(), held.trouble(), replayer.trouble())
                            .filter(Objects::nonNull)
                            .findFirst()
                            .map(wait -> new ReplicaState.Wait(
                                    "the writer cannot store answers (" + wait.reason() + ")", wait.since()))
                            .orElseGet(fitness::unmatched);
            return new ReplicaState.Writer(Message.VERSION, meters.stored(), unfit != null, waiting);
        });
    }
}
