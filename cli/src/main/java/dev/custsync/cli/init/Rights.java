package dev.custsync.cli.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.OwnTables;
import dev.custsync.runtime.table.Sql;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.NewTopic;
import org.springframework.jdbc.core.JdbcTemplate;

/** What custsync must be allowed to do, in the commands that allow it. */
public final class Rights {

    private Rights() {}

    /** The privileges that the services need, by table. */
    public static Map<String, List<String>> privileges(Settings settings) {
        List<String> all = List.of("SELECT", "INSERT", "UPDATE", "DELETE");
        Map<String, List<String>> privileges = new LinkedHashMap<>();
        privileges.put(settings.source().table(), List.of("SELECT", "UPDATE"));
        privileges.put(settings.target().table(), all);
        OwnTables.definitions().keySet().forEach(table -> privileges.put(table, all));
        return privileges;
    }

    /** For the account of this connection. */
    public static String grant(JdbcTemplate jdbc, String table, List<String> privileges) {
        String database = requireNonNull(jdbc.queryForObject("SELECT DATABASE()", String.class));
        return "GRANT " + String.join(", ", privileges) + " ON " + Sql.quote(database) + "." + Sql.quote(table) + " TO "
                + account(jdbc) + ";";
    }

    static List<String> grants(JdbcTemplate jdbc, Settings settings) {
        List<String> grants = new ArrayList<>();
        privileges(settings).forEach((table, privileges) -> grants.add(grant(jdbc, table, privileges)));
        grants.add("GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + account(jdbc) + ";");
        return grants;
    }

    static List<String> kafka(Topics topics) {
        List<String> commands = new ArrayList<>();
        for (NewTopic topic : topics.definitions()) {
            commands.add("kafka-topics.sh --bootstrap-server BROKER --create --topic " + topic.name()
                    + " --partitions " + topic.numPartitions()
                    + topic.configs().entrySet().stream()
                            .map(config -> " --config " + config.getKey() + "=" + config.getValue())
                            .collect(joining()));
        }
        String allow = "kafka-acls.sh --bootstrap-server BROKER --add --allow-principal User:NAME --operation Read";
        commands.add(allow + " --operation Write --operation Describe --resource-pattern-type prefixed --topic "
                + topics.prefix() + ".");
        commands.add(allow + " --operation Describe --group "
                + String.join(" --group ", topics.enrichmentGroup(), topics.writerGroup(), topics.replayGroup()));
        return commands;
    }

    private static String account(JdbcTemplate jdbc) {
        String user = requireNonNull(jdbc.queryForObject("SELECT CURRENT_USER()", String.class));
        int at = user.lastIndexOf('@');
        return Sql.quote(user.substring(0, at)) + "@" + Sql.quote(user.substring(at + 1));
    }
}
