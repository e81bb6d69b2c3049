package dev.custsync.sandbox.database;

import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.host.AtExit;
import dev.custsync.sandbox.host.TempFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * MySQL or MariaDB as a child process, with all its files in one temporary folder. Both ignore the SIGINT that a
 * terminal sends to the process group, so they keep answering until this JVM closes them.
 */
final class ChildServer implements Server {
    private final TempFolder folder = TempFolder.create("db");
    private final Path log = folder.path().resolve("server.log");
    private final int port = Loopback.freePort();
    private final Installation installation;
    private final List<String> command;
    private @Nullable Process process;
    private boolean closed;

    private ChildServer(Installation installation, DatabaseOptions options) throws IOException {
        this.installation = installation;
        this.command = installation.command(Files.createDirectory(folder.path().resolve("data")), options);
    }

    static ChildServer start(Path mysqld, DatabaseOptions options, String password) {
        try {
            ChildServer server = AtExit.close(new ChildServer(Installation.of(mysqld), options));
            try {
                server.initialize();
                server.serve("--init-file=" + server.accountScript(password));
                return server;
            } catch (IOException | RuntimeException e) {
                server.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + mysqld + ": " + e.getMessage(), e);
        }
    }

    private void initialize() throws IOException {
        Path input = Files.writeString(folder.path().resolve("initialize.sql"), installation.initializeInput());
        Process initializer =
                launch(Redirect.from(input.toFile()), List.of(installation.initializeArgument(), "--skip-log-bin"));
        if (initializer.onExit().join().exitValue() != 0) {
            throw stopped();
        }
    }

    private Path accountScript(String password) throws IOException {
        String account = "'" + USERNAME + "'@'" + Loopback.HOST + "'";
        return Files.write(
                folder.path().resolve("account.sql"),
                List.of(
                        "SET sql_log_bin = 0;",
                        "CREATE USER " + account + " IDENTIFIED BY '" + password + "';",
                        "GRANT ALL ON *.* TO " + account + " WITH GRANT OPTION;"));
    }

    private void serve(String... firstTimeArguments) {
        // A socket's path may have about 100 bytes. A relative one is short wherever the data folder is.
        List<String> arguments = new ArrayList<>(
                List.of("--bind-address=" + Loopback.HOST, "--port=" + port, "--socket=db.sock", "--pid-file=db.pid"));
        arguments.addAll(List.of(firstTimeArguments));
        launch(Redirect.PIPE, arguments);
    }

    private synchronized Process launch(Redirect input, List<String> arguments) {
        if (closed) {
            throw new IllegalStateException("The database is closed");
        }
        List<String> line = new ArrayList<>(command);
        line.add("--tmpdir=" + folder.path());
        line.addAll(arguments);
        try {
            process = new ProcessBuilder(line)
                    .directory(folder.path().toFile())
                    .redirectInput(input)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            return process;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public String client() {
        return installation.client();
    }

    @Override
    public synchronized void requireRunning() {
        if (process == null || !process.isAlive()) {
            throw stopped();
        }
    }

    private synchronized IllegalStateException stopped() {
        if (closed) {
            return new IllegalStateException("The database is closed");
        }
        try {
            return new IllegalStateException(installation.mysqld() + " has stopped:\n"
                    + new String(Files.readAllBytes(log), StandardCharsets.UTF_8));
        } catch (IOException e) {
            return new IllegalStateException(installation.mysqld() + " has stopped", e);
        }
    }

    @Override
    public synchronized void kill() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }

    @Override
    public void relaunch() {
        serve();
    }

    /** The data is about to be deleted, so nothing is gained by a clean shutdown. */
    @Override
    public synchronized void close() {
        closed = true;
        kill();
        folder.close();
    }
}
