package dev.custsync.sandbox.database;

import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.host.Installed;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** A throwaway MySQL or MariaDB on a free loopback port. It and its data are gone once closed, or at exit. */
public final class LocalDatabase implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);

    private final Server server;
    private final String password;
    private final AtomicInteger schemas = new AtomicInteger();
    private final String version;

    private LocalDatabase(Server server, String password) {
        this.server = server;
        this.password = password;
        try {
            awaitAnswer();
            this.version = admin().column("SELECT VERSION()").get(0);
        } catch (RuntimeException e) {
            server.close();
            throw e;
        }
    }

    public static LocalDatabase start() {
        return start(DatabaseOptions.defaults());
    }

    /** Starts the {@code mysqld} on the PATH, else MySQL in Docker, else the bundled MariaDB. */
    public static LocalDatabase start(DatabaseOptions options) {
        String password = newPassword();
        Server server = Installed.onlyDocker()
                ? new ContainerServer(options, password)
                : ChildServer.start(Installed.mysqld().orElseGet(BundledMariaDb::server), options, password);
        return new LocalDatabase(server, password);
    }

    /** Starts the bundled MariaDB, whatever else the machine has. */
    public static LocalDatabase startMariaDb(DatabaseOptions options) {
        String password = newPassword();
        return new LocalDatabase(ChildServer.start(BundledMariaDb.server(), options, password), password);
    }

    private static String newPassword() {
        return UUID.randomUUID().toString().replace("-", "");
    }

    /** A new, empty utf8mb4 database with a name of its own. */
    public Schema newSchema() {
        return newSchema("sandbox_" + schemas.incrementAndGet());
    }

    public Schema newSchema(String name) {
        admin().execute("CREATE DATABASE `" + name.replace("`", "``") + "` CHARACTER SET utf8mb4");
        return schema(name);
    }

    /** The server with no database chosen, for accounts and global settings. */
    public Schema admin() {
        return schema("");
    }

    private Schema schema(String name) {
        return new Schema("jdbc:mysql://" + Loopback.HOST + ":" + port() + "/" + name, Server.USERNAME, password);
    }

    public int port() {
        return server.port();
    }

    public boolean isMariaDb() {
        return version.contains("MariaDB");
    }

    /** Such as {@code MySQL 8.4.2}. */
    public String description() {
        return (isMariaDb() ? "MariaDB " : "MySQL ") + version.replaceFirst("-.*", "");
    }

    /** A shell command that opens the schema in the server's own client. It holds the password. */
    public String connectCommand(Schema schema) {
        return String.join(
                " ",
                shellWord(server.client()),
                // MariaDB's client insists on TLS unless told, and the server runs without it.
                "--no-defaults --default-character-set=utf8mb4" + (isMariaDb() ? " --skip-ssl" : ""),
                "-h " + Loopback.HOST,
                "-P " + port(),
                "-u " + shellWord(schema.username()),
                "-p" + shellWord(schema.password()),
                shellWord(schema.name()));
    }

    private static String shellWord(String text) {
        return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    /** Ends the server as {@code kill -9} does. Its data stays. */
    public void kill() {
        server.kill();
    }

    /** Kills the server if it runs, starts it on the same port and data, and waits until it answers. */
    public void restart() {
        server.kill();
        server.relaunch();
        awaitAnswer();
    }

    private void awaitAnswer() {
        Instant deadline = Instant.now().plus(START_LIMIT);
        while (true) {
            server.requireRunning();
            try {
                admin().connect().close();
                return;
            } catch (SQLException e) {
                if (Instant.now().isAfter(deadline) || Thread.currentThread().isInterrupted()) {
                    throw new IllegalStateException("The database does not answer: " + e.getMessage(), e);
                }
                LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
            }
        }
    }

    @Override
    public void close() {
        server.close();
    }
}
