package dev.custsync.sandbox;

import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;

/**
 * The database and the broker that all tests of one JVM share. Each starts when first asked for and stops at exit.
 * A test keeps to its own schema and topics; one that kills or reconfigures a server starts its own.
 */
public final class Sandbox {
    private Sandbox() {}

    public static LocalDatabase database() {
        return SharedDatabase.INSTANCE;
    }

    public static SandboxKafka kafka() {
        return SharedKafka.INSTANCE;
    }

    private static final class SharedDatabase {
        static final LocalDatabase INSTANCE = LocalDatabase.start(DatabaseOptions.defaults());
    }

    private static final class SharedKafka {
        static final SandboxKafka INSTANCE = SandboxKafka.start();
    }
}
