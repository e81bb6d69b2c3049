package dev.custsync.benchmarks.trial;

import dev.custsync.sandbox.api.RemoteApi;
import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.host.Installed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** What all trials of a run share: one database server, and one simulated API in its own process. */
public final class Rig implements AutoCloseable {

    /** Holds the largest tables, as a server sized for its data would. Durability and binlog are MySQL's defaults. */
    private static final String BUFFER_POOL = "--innodb-buffer-pool-size=1G";

    final Path root;
    final LocalDatabase database;
    final CpuClock databaseCpu;
    final Child apiProcess;
    final RemoteApi api;

    private final Path logs;
    private int logCount;

    public Rig(Path root, Path logs) throws IOException {
        this.root = root;
        this.logs = Files.createDirectories(logs);
        if (Installed.mysqld().isEmpty()) {
            throw new IllegalArgumentException("The benchmark needs MySQL's mysqld on the PATH.");
        }
        database =
                LocalDatabase.start(DatabaseOptions.defaults().withDurability().withArguments(BUFFER_POOL));
        // The server is the only process started so far.
        databaseCpu =
                new CpuClock(ProcessHandle.current().children().findFirst().orElseThrow());
        apiProcess = start("api", Child.main(SimulatedApi.class, "0"));
        api = new RemoteApi("http://" + apiProcess.awaitLine("The simulated API listens on "));
    }

    public String description() {
        return database.description() + ", Java " + Runtime.version().feature() + ", "
                + Runtime.getRuntime().availableProcessors() + " cores";
    }

    Child start(String name, List<String> command) {
        return Child.start(logs.resolve(String.format(Locale.ROOT, "%03d-%s.log", ++logCount, name)), command);
    }

    @Override
    public void close() {
        apiProcess.close();
        database.close();
    }
}
