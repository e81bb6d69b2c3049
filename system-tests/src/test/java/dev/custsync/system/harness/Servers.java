package dev.custsync.system.harness;

import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.system.guarantee.Gentleness;
import java.util.stream.Stream;

/** The database and the broker that tests share, and databases of a test's own, all keeping a slow log. */
final class Servers {

    private static LocalDatabase shared;

    private Servers() {}

    static synchronized LocalDatabase sharedDatabase() {
        if (shared == null) {
            LocalDatabase database = Sandbox.database();
            Gentleness.SLOW_LOG.forEach((name, value) -> database.admin()
                    .execute("SET GLOBAL " + name + " = " + (value.matches("\\d+") ? value : "'" + value + "'")));
            shared = database;
        }
        return shared;
    }

    static String sharedKafka() {
        return Logs.unattributed(Sandbox::kafka).bootstrapServers();
    }

    static LocalDatabase ownDatabase(DatabaseOptions options) {
        Stream<String> slowLog =
                Gentleness.SLOW_LOG.entrySet().stream().map(entry -> "--" + entry.getKey() + "=" + entry.getValue());
        return LocalDatabase.start(new DatabaseOptions(
                options.binlog(),
                options.durable(),
                Stream.concat(slowLog, options.extraArguments().stream()).toList()));
    }
}
