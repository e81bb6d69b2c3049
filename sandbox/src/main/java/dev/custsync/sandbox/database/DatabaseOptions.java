package dev.custsync.sandbox.database;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a local database runs.
 *
 * @param binlog whether it writes a row-format binlog
 * @param durable whether commits are synced to disk; they survive a killed server either way
 * @param extraArguments server arguments, which win over all others
 */
public record DatabaseOptions(boolean binlog, boolean durable, List<String> extraArguments) {
    public DatabaseOptions {
        extraArguments = List.copyOf(extraArguments);
    }

    /** With a binlog, and fast rather than durable. */
    public static DatabaseOptions defaults() {
        return new DatabaseOptions(true, false, List.of());
    }

    public DatabaseOptions withoutBinlog() {
        return new DatabaseOptions(false, durable, extraArguments);
    }

    /** With the server's own default durability, for measurements. */
    public DatabaseOptions withDurability() {
        return new DatabaseOptions(binlog, true, extraArguments);
    }

    public DatabaseOptions withArguments(String... arguments) {
        return new DatabaseOptions(
                binlog,
                durable,
                Stream.concat(extraArguments.stream(), Stream.of(arguments)).toList());
    }

    /** The arguments that MySQL and MariaDB both understand. */
    List<String> serverArguments() {
        List<String> arguments = new ArrayList<>(List.of(
                "--character-set-server=utf8mb4", "--skip-name-resolve", "--max-connections=1000", "--server-id=1"));
        arguments.addAll(binlog ? List.of("--log-bin=binlog", "--binlog-format=ROW") : List.of("--skip-log-bin"));
        if (!durable) {
            arguments.addAll(
                    List.of("--innodb-flush-log-at-trx-commit=2", "--sync-binlog=0", "--innodb-doublewrite=OFF"));
        }
        arguments.addAll(extraArguments);
        return arguments;
    }
}
