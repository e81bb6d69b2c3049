package dev.custsync.producer.capture;

import static java.util.Objects.requireNonNullElse;

import com.mysql.cj.conf.ConnectionUrl;
import com.mysql.cj.conf.HostInfo;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.table.Database;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One Debezium engine, which reports the key of each insert from now on. It stores no position and no schema history,
 * so neither can be lost, expire or go stale; it is thrown away at its first error.
 */
final class BinlogReader implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(BinlogReader.class);

    private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
    private final Consumer<BigInteger> inserts;
    private volatile @Nullable String end;

    BinlogReader(Surroundings around, Consumer<BigInteger> inserts) {
        this.inserts = inserts;
        this.engine = DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
                .using(properties(around))
                .using((success, message, error) -> end = error == null ? "it stopped" : Trouble.describe(error))
                .notifying((events, committer) -> events.forEach(this::report))
                .build();
        Thread thread = new Thread(engine, "binlog");
        thread.setDaemon(true);
        thread.start();
    }

    /** Why the engine has ended, if it has. */
    Optional<String> end() {
        return Optional.ofNullable(end);
    }

    private void report(RecordChangeEvent<SourceRecord> event) {
        if (event.record().key() instanceof Struct key
                && key.get(key.schema().fields().get(0)) instanceof Number number) {
            inserts.accept(new BigInteger(number.toString()));
        }
    }

    private static Properties properties(Surroundings around) {
        Database database = around.database();
        HostInfo host =
                ConnectionUrl.getConnectionUrlInstance(database.url(), null).getMainHost();
        Map<String, Object> server = around.readers().queryForMap("SELECT VERSION() AS version, DATABASE() AS name");
        boolean mariaDb = String.valueOf(server.get("version")).contains("MariaDB");
        String schema = Pattern.quote(String.valueOf(server.get("name"))).replace(",", "\\E\\,\\Q");
        String table = schema + "\\."
                + Pattern.quote(around.settings().source().table()).replace(",", "\\E\\,\\Q");

        Map<String, String> settings = new HashMap<>();
        settings.put("name", around.settings().name());
        settings.put("topic.prefix", around.settings().name() + "-" + UUID.randomUUID());
        settings.put(
                "connector.class",
                mariaDb
                        ? "io.debezium.connector.mariadb.MariaDbConnector"
                        : "io.debezium.connector.mysql.MySqlConnector");
        settings.put("database.hostname", host.getHost());
        settings.put("database.port", Integer.toString(host.getPort()));
        settings.put("database.user", database.username().isEmpty() ? host.getUser() : database.username());
        settings.put("database.password", database.username().isEmpty() ? host.getPassword() : database.password());
        settings.putAll(BinlogTls.settings(host.getHostProperties(), mariaDb));
        settings.put(
                "database.server.id",
                Integer.toString(ThreadLocalRandom.current().nextInt(1 << 20, 1 << 30)));
        // Only keys are used. Left alone, the driver refuses a server whose zone is called CEST or CST.
        settings.put("database.connectionTimeZone", "UTC");
        settings.put("database.include.list", schema);
        settings.put("table.include.list", table);
        settings.put("skipped.operations", "u,d,t");
        settings.put("bigint.unsigned.handling.mode", "precise");
        settings.put("event.converting.failure.handling.mode", "skip");
        settings.put("include.schema.changes", "false");
        settings.put("snapshot.mode", "no_data");
        settings.put("snapshot.locking.mode", "none");
        settings.put("offset.storage", "org.apache.kafka.connect.storage.MemoryOffsetBackingStore");
        settings.put("schema.history.internal", "io.debezium.relational.history.MemorySchemaHistory");
        settings.put("schema.history.internal.store.only.captured.tables.ddl", "true");
        settings.put("schema.history.internal.store.only.captured.databases.ddl", "true");
        settings.put("schema.history.internal.skip.unparseable.ddl", "true");
        settings.put("errors.max.retries", "0");
        settings.put("connect.timeout.ms", "5000");
        settings.put("connect.keep.alive.interval.ms", "15000");
        // A full batch ends the engine's wait at once. A short interval would do too, but spins for 1 ms of each.
        settings.put("max.batch.size", "1");
        settings.put("poll.interval.ms", "2000");
        settings.put("record.processing.threads", "1");
        Properties properties = new Properties();
        settings.forEach((name, value) -> properties.put(name, requireNonNullElse(value, "")));
        return properties;
    }

    /** In the background: an engine that is starting, or whose connection is silent, takes its time to close. */
    @Override
    public void close() {
        Thread closer = new Thread(this::closeEngine, "binlog-close");
        closer.setDaemon(true);
        closer.start();
    }

    private void closeEngine() {
        while (end == null) {
            try {
                engine.close();
                return;
            } catch (IOException | RuntimeException e) {
                log.debug("Debezium cannot be closed yet", e);
                LockSupport.parkNanos(Duration.ofMillis(500).toNanos());
            }
        }
    }
}
