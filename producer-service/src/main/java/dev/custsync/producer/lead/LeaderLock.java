package dev.custsync.producer.lead;

import dev.custsync.runtime.table.Database;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/**
 * The database's named lock, on a connection of its own. The server drops that connection, and with it the lock, once
 * it has been silent for a while; the holder stops trusting the lock well before that.
 */
public final class LeaderLock implements AutoCloseable {

    private static final int SERVER_PATIENCE_SECONDS = 10;
    private static final long TRUST_NANOS = Duration.ofSeconds(7).toNanos();

    private final SingleConnectionDataSource connection;
    private final JdbcTemplate jdbc;
    private final String lock;
    private volatile long confirmedAt = System.nanoTime() - TRUST_NANOS;

    LeaderLock(Database database, String installation) {
        this.connection = database.open(Map.of("socketTimeout", "8000"));
        this.jdbc = new JdbcTemplate(connection);
        try {
            jdbc.execute("SET SESSION wait_timeout = " + SERVER_PATIENCE_SECONDS);
            this.lock = nameOf(jdbc, installation);
        } catch (RuntimeException e) {
            connection.destroy();
            throw e;
        }
    }

    /** Whether any replica leads. */
    public static boolean isHeld(JdbcTemplate jdbc, String installation) {
        return jdbc.queryForObject("SELECT IS_USED_LOCK(?)", Long.class, nameOf(jdbc, installation)) != null;
    }

    /** Locks belong to the server, not to a database, and their names are short. */
    private static String nameOf(JdbcTemplate jdbc, String installation) {
        String scope = jdbc.queryForObject("SELECT DATABASE()", String.class) + "/" + installation;
        return "custsync." + UUID.nameUUIDFromBytes(scope.getBytes(StandardCharsets.UTF_8));
    }

    /** Statements through it succeed only while the lock's connection lives. */
    JdbcTemplate jdbc() {
        return jdbc;
    }

    boolean tryAcquire() {
        return confirm("SELECT GET_LOCK(?, 0)");
    }

    void heartbeat() {
        // After a failover the old server may live on, read-only, with the lock intact.
        if (!confirm("SELECT IS_USED_LOCK(?) = CONNECTION_ID() AND NOT @@global.read_only")) {
            throw new IllegalStateException("the lock is lost, or the server has become read-only");
        }
    }

    boolean isTrusted() {
        return System.nanoTime() - confirmedAt < TRUST_NANOS;
    }

    private boolean confirm(String sql) {
        long askedAt = System.nanoTime();
        boolean held = Boolean.TRUE.equals(jdbc.queryForObject(sql, Boolean.class, lock));
        if (held) {
            confirmedAt = askedAt;
        }
        return held;
    }

    @Override
    public void close() {
        confirmedAt = System.nanoTime() - TRUST_NANOS;
        connection.destroy();
    }
}
