package dev.custsync.benchmarks.trial;

import dev.custsync.benchmarks.peer.MySqlAlone;
import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.RemoteApi;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.sandbox.host.TempFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import tools.jackson.databind.json.JsonMapper;

/** One contender in new processes, on new tables of pending customers. Closing it leaves nothing behind. */
public final class Trial implements AutoCloseable {

    private static final String SCHEMA = "benchmark";

    private final Rig rig;
    private final long rows;
    private final Schema schema;
    private final TempFolder folder = TempFolder.create("benchmark");
    private final List<Child> processes = new ArrayList<>();
    private Instant launchedAt = Instant.EPOCH;

    public Trial(Rig rig, Behaviour api, long rows) {
        this.rig = rig;
        this.rows = rows;
        schema = LegacyTables.create(rig.database.newSchema(SCHEMA), rows);
        // Calls of the last contender that are still queued would hold the API's slots.
        Waiting.until(
                "the API to drain",
                List.of(rig.apiProcess),
                () -> Optional.of(rig.api.record()).filter(record -> record.inFlight() == 0));
        rig.api.set(api.withoutIdCounts());
        rig.api.resetRecord();
    }

    public Schema schema() {
        return schema;
    }

    public RemoteApi api() {
        return rig.api;
    }

    /** The process that was launched last. */
    public Child process() {
        return processes.get(processes.size() - 1);
    }

    public double cpuSeconds() {
        return processes.stream().mapToDouble(child -> child.cpu().seconds()).sum();
    }

    /** Runs a command of custsync to its end. */
    public void command(String... words) {
        try (Child child = rig.start(words[0], custsync(words))) {
            child.awaitSuccess();
        }
    }

    public Instant awaitFirstCall() {
        return Waiting.until(
                "the first call",
                processes,
                () -> Optional.ofNullable(rig.api.record().firstCallAt())
                        .or(() -> process().said(MySqlAlone.STARTED).map(Instant::parse)));
    }

    /** Times the contender from its first call to its last mark, or until the time box ends, and checks its work. */
    public Score run(Contender contender, Duration box) {
        contender.start(this);
        Instant first = awaitFirstCall();
        Score.Cpu before = cpu();
        Progress.Mark end;
        try (Progress progress = new Progress(schema, rows)) {
            end = Waiting.until("the last row", processes, () -> {
                // The process may exit when it is done, and then its clock cannot be read.
                cpuSeconds();
                return progress.finished()
                        .or(() -> Optional.of(progress)
                                .filter(unused -> Instant.now().isAfter(first.plus(box)))
                                .map(Progress::count));
            });
        }
        Score score = new Score(
                contender.toString(),
                end.marked(),
                end.marked() < rows,
                Waiting.seconds(first, end.at()),
                Waiting.seconds(launchedAt, first),
                rig.api.record(),
                cpu().minus(before));
        if (score.boxed()) {
            stop();
            awaitDisconnection();
        } else if (contender instanceof Contender.Custsync custsync && custsync.untilDone()) {
            process().awaitSuccess();
        }
        StoredRows.check(schema, end.marked());
        return score;
    }

    Path root() {
        return rig.root;
    }

    Path folder() {
        return folder.path();
    }

    Path config() {
        return folder().resolve("custsync.yml");
    }

    /** Without TLS, which loopback does not need. */
    String jdbcUrl() {
        return schema.jdbcUrl() + "?sslMode=DISABLED&allowPublicKeyRetrieval=true";
    }

    List<String> custsync(String... words) {
        List<String> command =
                new ArrayList<>(List.of(rig.root.resolve("custsync").toString()));
        command.addAll(List.of(words));
        command.addAll(List.of("--config", config().toString()));
        return command;
    }

    Child launch(String name, List<String> command) {
        launchedAt = Instant.now();
        processes.add(rig.start(name, command));
        return process();
    }

    void awaitPort(int port) {
        Waiting.until("a service on port " + port, processes, () -> {
            try (Socket socket = new Socket(Loopback.address(), port)) {
                return Optional.of(socket.getPort());
            } catch (IOException notYet) {
                return Optional.empty();
            }
        });
    }

    /** JSON is YAML too. */
    void writeConfig(Map<String, String> settings) {
        new JsonMapper().writeValue(config(), settings);
    }

    void writeProperties(String name, Map<String, String> settings) {
        Properties properties = new Properties();
        properties.putAll(settings);
        try (OutputStream out = Files.newOutputStream(folder().resolve(name))) {
            properties.store(out, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Score.Cpu cpu() {
        return new Score.Cpu(
                cpuSeconds(), rig.databaseCpu.seconds(), rig.apiProcess.cpu().seconds());
    }

    /** The server may still be committing what a killed process sent. */
    private void awaitDisconnection() {
        String sql = "SELECT COUNT(*) FROM information_schema.processlist WHERE db = ?";
        Waiting.until(
                "connections to end",
                List.of(),
                () -> Optional.of(rig.database.admin().count(sql, SCHEMA)).filter(open -> open == 0));
    }

    private void stop() {
        processes.forEach(Child::close);
    }

    @Override
    public void close() {
        stop();
        folder.close();
        Schema admin = rig.database.admin();
        admin.execute("DROP DATABASE " + SCHEMA);
        admin.execute("FLUSH BINARY LOGS");
        admin.execute("PURGE BINARY LOGS BEFORE NOW()");
    }
}
