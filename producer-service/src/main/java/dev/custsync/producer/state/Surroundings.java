package dev.custsync.producer.state;

import dev.custsync.producer.scan.Stepper;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.kafka.ControlFeed;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.TopicKeeper;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.Database;
import org.apache.kafka.clients.admin.Admin;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * What outlives a term of leadership, and what each term works with.
 *
 * @param readers connections that cannot write
 * @param state on the pool, for reading; a leader writes through its own connection
 */
public record Surroundings(
        Settings settings,
        Database database,
        JdbcTemplate readers,
        Stepper stepper,
        StateStore state,
        KafkaClients clients,
        Admin admin,
        TopicKeeper keeper,
        ControlFeed feed,
        Pulses pulses) {}
