package dev.custsync.producer;

import com.zaxxer.hikari.HikariDataSource;
import dev.custsync.producer.admin.AdminConfiguration;
import dev.custsync.producer.capture.BinlogAccess;
import dev.custsync.producer.lead.Leadership;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.ReadOnlyPool;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.RuntimeConfiguration;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Database;
import dev.custsync.runtime.table.TableCheck;
import org.apache.kafka.clients.admin.Admin;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;

/** The beans of the producer. */
@Configuration(proxyBeanMethods = false)
@Import({RuntimeConfiguration.class, AdminConfiguration.class})
public class ProducerConfiguration {

    /** Before any bean is made, so that a mistake shows as one message and not as a pool's failure. */
    @Bean
    static BeanFactoryPostProcessor producerPreflight(ConfigurableEnvironment environment) {
        return beans -> preflight(environment);
    }

    /** Throws a {@link SetupException} unless the database is as the settings need it. */
    public static void preflight(ConfigurableEnvironment environment) {
        Settings settings = SettingsReader.read(environment);
        try (var connection = Database.from(environment).open()) {
            JdbcTemplate jdbc = new JdbcTemplate(connection);
            TableCheck.requireReady(jdbc, settings);
            if (settings.capture().mode() == Settings.Capture.Mode.BINLOG) {
                BinlogAccess.problem(jdbc).ifPresent(problem -> {
                    throw new SetupException(
                            "custsync.capture.mode is binlog, but " + problem + " Or set the mode to auto or poll.");
                });
            }
        }
    }

    @Bean
    ReadOnlyPool readOnlyPool(HikariDataSource pool) {
        return new ReadOnlyPool(pool);
    }

    @Bean
    Stepper stepper(ReadOnlyPool pool, Settings settings) {
        return new Stepper(pool.jdbc(), settings);
    }

    @Bean
    StateStore stateStore(JdbcTemplate jdbc, Settings settings, Stepper stepper) {
        StateStore store = new StateStore(jdbc, settings.name());
        store.createIfAbsent(stepper.highestKey(), settings.existingRows());
        return store;
    }

    @Bean
    RunStore runStore(JdbcTemplate jdbc, Settings settings) {
        return new RunStore(jdbc, settings.name());
    }

    @Bean
    Surroundings surroundings(
            Settings settings,
            ConfigurableEnvironment environment,
            ReadOnlyPool readers,
            Stepper stepper,
            StateStore state,
            KafkaClients clients,
            Admin admin,
            TopicKeeper keeper,
            ControlFeed feed,
            Pulses pulses) {
        return new Surroundings(
                settings,
                Database.from(environment),
                readers.jdbc(),
                stepper,
                state,
                clients,
                admin,
                keeper,
                feed,
                pulses);
    }

    @Bean
    Leadership leadership(Surroundings surroundings) {
        return new Leadership(surroundings);
    }
}
