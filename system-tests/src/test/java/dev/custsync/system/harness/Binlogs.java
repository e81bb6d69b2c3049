package dev.custsync.system.harness;

import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** What an administrator does to the binlog. */
public final class Binlogs {

    private Binlogs() {}

    /** Returns whether all that had been written is gone. A server keeps a file that it or a reader still needs. */
    public static boolean purge(LocalDatabase database) {
        Schema server = database.admin();
        if (database.isMariaDb()) {
            // By default it purges nothing before a replica has read it.
            server.execute("SET GLOBAL slave_connections_needed_for_purge = 0");
        }
        List<String> old = server.column("SHOW BINARY LOGS");
        server.execute("FLUSH BINARY LOGS");
        List<String> files = server.column("SHOW BINARY LOGS");
        Patience.holds(
                Duration.ofMillis(300), () -> server.execute("PURGE BINARY LOGS TO ?", files.get(files.size() - 1)));
        return Collections.disjoint(old, server.column("SHOW BINARY LOGS"));
    }
}
