package dev.custsync.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.Loopback;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.SchemaPlan;
import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.guarantee.Evidence;
import dev.custsync.system.guarantee.Expectations;
import dev.custsync.system.guarantee.Gentleness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.FileSystemUtils;
import org.yaml.snakeyaml.Yaml;

/**
 * One user's custsync: a schema with an account for the services, a name on a broker, a simulated API and settings.
 * Logs and settings files stay in {@code target/installations}. The usual test is:
 *
 * <pre>{@code
 * it.customers(1_000).set("custsync.capture.mode", "poll").start();
 * it.awaitDone();
 * }</pre>
 */
public final class Installation implements AutoCloseable {

    public static final String PENDING = "COALESCE(status, 0) = 0";
    public static final String KAFKA = "spring.kafka.bootstrap-servers";

    private static final AtomicInteger COUNT = new AtomicInteger();

    private final String name = "it" + COUNT.incrementAndGet();
    private final SimulatedApi api = SimulatedApi.start();
    private final Map<String, Object> settings = new LinkedHashMap<>();
    private final Expectations expected = new Expectations();
    private final Map<String, Long> arrivals = new ConcurrentHashMap<>();
    private final Deque<Replica> replicas = new ConcurrentLinkedDeque<>();
    private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>(List.of(api));
    private final AtomicInteger files = new AtomicInteger();
    private final Path folder;
    private LocalDatabase database;
    private Schema schema;
    private KafkaView kafka;
    private List<String> definitions;

    public Installation(String title) {
        folder = Path.of("target", "installations", title + "-" + name).toAbsolutePath();
        try {
            FileSystemUtils.deleteRecursively(folder);
            Logs.sendTo(Files.createFile(Files.createDirectories(folder).resolve("in-process.log")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        set("custsync.name", name).set("custsync.api.url", api.urlTemplate());
        set("custsync.data-dir", folder.resolve("data").toString()).set("custsync.parallelism", 2);
        set("server.port", 0);
    }

    // Setting up

    /** Applies to what starts from now on. Null leaves the setting out; for {@link #KAFKA} that embeds a broker. */
    public Installation set(String setting, Object value) {
        settings.put(setting, value);
        return this;
    }

    /** For a test that kills or reconfigures the server. Call it first. */
    public LocalDatabase ownDatabase(DatabaseOptions options) {
        database = closing(Servers.ownDatabase(options));
        return database;
    }

    /** The legacy tables with so many pending customers, after {@code init --apply}. */
    public Installation customers(long rows) {
        LegacyTables.create(schema(), rows);
        return init();
    }

    /** Does what {@code init --apply} does, and takes the tables' definitions as the ones to keep. */
    public Installation init() {
        JdbcTemplate jdbc = new JdbcTemplate(schema().dataSource());
        SchemaPlan.of(jdbc, SettingsReader.read(SettingsFile.of(given()))).apply(jdbc);
        return alter();
    }

    /** Changes the tables' definitions, as their owner may. */
    public Installation alter(String... statements) {
        Stream.of(statements).forEach(schema()::execute);
        definitions = Gentleness.definitions(schema());
        return this;
    }

    public Expectations expect() {
        return expected;
    }

    /** Closes it when the test has been judged. */
    public <T extends AutoCloseable> T closing(T resource) {
        resources.push(resource);
        return resource;
    }

    // Running

    /** All three services in this process. */
    public InProcess start() {
        return start(Service.ALL);
    }

    public InProcess start(Service service) {
        return running(InProcess.start(service, SettingsFile.load(settingsFile())));
    }

    /** Starts the packaged jar, and does not wait for it. */
    public ChildJvm launch(Service service, String... jvmOptions) {
        return launch(service, service.jar(), List.of(jvmOptions));
    }

    public ChildJvm launch(Service service, Path jar, List<String> jvmOptions) {
        int port = Loopback.freePort();
        List<String> arguments = new ArrayList<>(jvmOptions);
        arguments.addAll(List.of("-Dserver.port=" + port, "-jar", jar.toString()));
        arguments.addAll(service == Service.ALL ? List.of("run") : List.of());
        arguments.addAll(List.of("--config", settingsFile().toString()));
        return running(new ChildJvm(arguments, newFile(service + ".log"), port));
    }

    /** Runs a command in this process, with {@code --config} after its name. */
    public Output cli(String command, String... arguments) {
        return Output.of(commandLine(command, arguments));
    }

    /** Starts a command from the packaged CLI, with {@code --config} after its name. */
    public ChildJvm launchCli(String command, String... arguments) {
        List<String> line = new ArrayList<>(List.of("-jar", Service.ALL.jar().toString()));
        line.addAll(commandLine(command, arguments));
        return running(new ChildJvm(line, newFile(command + ".log"), 0));
    }

    /** Inserts customers in one transaction. */
    public void insert(String... ids) {
        long stored = schema().count("SELECT MAX(id) FROM cust_detail");
        LegacyTables.insert(schema(), ids);
        Stream.of(ids).filter(Objects::nonNull).forEach(id -> arrivals.put(id, stored));
    }

    public void stopAll() {
        for (Replica replica = replicas.poll(); replica != null; replica = replicas.poll()) {
            replica.stop();
        }
    }

    // Looking

    /** The rows of cust_info that meet an SQL condition. */
    public long count(String where) {
        return schema().count("SELECT COUNT(*) FROM cust_info WHERE " + where);
    }

    public long done() {
        return count("status = 1");
    }

    /** Waits until no row is pending. */
    public void awaitDone() {
        awaitDone("TRUE");
    }

    public void awaitDone(String where) {
        Patience.await()
                .untilAsserted(() -> assertThat(count(PENDING + " AND (" + where + ")"))
                        .as(() -> "pending rows of " + name + " after " + api.record())
                        .isZero());
    }

    /** Waits until the API has answered so many calls in all. */
    public void awaitAnswered(long calls) {
        Patience.await()
                .pollInterval(Duration.ofMillis(20))
                .untilAsserted(() -> assertThat(api.record().answered())
                        .as("answered calls of " + name)
                        .isGreaterThanOrEqualTo(calls));
    }

    /** What the services in this process have logged. */
    public String log() {
        try {
            return Files.readString(folder.resolve("in-process.log"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void awaitLog(String text) {
        Patience.await().untilAsserted(() -> assertThat(log()).contains(text));
    }

    /** Runs every guarantee's checker, unless the test has made no tables through this class. */
    public void judge() {
        if (definitions != null) {
            assertThat(expected.surprises(evidence()))
                    .as("guarantees of " + name)
                    .isEmpty();
        }
    }

    public Evidence evidence() {
        return new Evidence(schema(), name, api.record(), given(), definitions, arrivals, expected);
    }

    /** Also the name of the services' database account. */
    public String name() {
        return name;
    }

    public SimulatedApi api() {
        return api;
    }

    public Topics topics() {
        return new Topics(SettingsReader.read(SettingsFile.of(given())));
    }

    public synchronized KafkaView kafka() {
        if (kafka == null) {
            kafka = closing(new KafkaView(Map.of("bootstrap.servers", settings().get(KAFKA))));
        }
        return kafka;
    }

    public synchronized LocalDatabase database() {
        if (database == null) {
            database = Servers.sharedDatabase();
        }
        return database;
    }

    /** Under the administrator's account. The services have their own, which may not lock or drop a table. */
    public synchronized Schema schema() {
        if (schema == null) {
            schema = database().newSchema(name);
            String password = UUID.randomUUID().toString();
            schema.execute("CREATE USER " + name + " IDENTIFIED BY ?", password);
            schema.execute("GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, ALTER, INDEX ON " + name + ".* TO " + name);
            schema.execute("GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* TO " + name);
            Map.of("url", schema.jdbcUrl(), "username", name, "password", password)
                    .forEach((leaf, value) -> {
                        if (!settings.containsKey("spring.datasource." + leaf)) {
                            set("spring.datasource." + leaf, value);
                        }
                    });
        }
        return schema;
    }

    /** By their dotted names. */
    public synchronized Map<String, Object> settings() {
        schema();
        if (!settings.containsKey(KAFKA)) {
            set(KAFKA, Servers.sharedKafka());
        }
        return given();
    }

    /** A new file with the settings as they are now. */
    public Path settingsFile() {
        try {
            return Files.writeString(newFile("custsync.yml"), new Yaml().dumpAsMap(settings()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A path in this installation's folder that nothing has yet. */
    public Path newFile(String ending) {
        return folder.resolve(files.incrementAndGet() + "-" + ending.toLowerCase(Locale.ROOT));
    }

    private Map<String, Object> given() {
        Map<String, Object> given = new LinkedHashMap<>(settings);
        given.values().removeIf(Objects::isNull);
        return given;
    }

    private List<String> commandLine(String command, String... arguments) {
        return Stream.concat(Stream.of(command, "--config", settingsFile().toString()), Stream.of(arguments))
                .toList();
    }

    private <R extends Replica> R running(R replica) {
        replicas.add(replica);
        return replica;
    }

    @Override
    public void close() {
        replicas.stream().filter(ChildJvm.class::isInstance).forEach(child -> ((ChildJvm) child).kill());
        stopAll();
        for (AutoCloseable resource : resources) {
            try {
                resource.close();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }
    }
}
