package dev.custsync.broker;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.EligibleLeaderReplicasVersion;
import org.apache.kafka.server.common.MetadataVersion;

/** A broker's folder, held by one broker at a time. The operating system frees it when its holder is killed. */
final class DataFolder implements AutoCloseable {
    /** Closing any channel to a file drops the whole process's lock on it, so a held file is never opened again. */
    private static final Set<Path> HELD_BY_THIS_PROCESS = ConcurrentHashMap.newKeySet();

    private final Path root;
    private final FileChannel lock;

    private DataFolder(Path root, FileChannel lock) {
        this.root = root;
        this.lock = lock;
    }

    static DataFolder claim(Path path) {
        try {
            Path root = Files.createDirectories(path).toRealPath();
            if (root.toString().contains(",")) {
                throw new BrokerStartException(
                        "Kafka cannot keep its data in " + root + ": choose a folder with no comma in its path.", null);
            }
            if (!HELD_BY_THIS_PROCESS.add(root)) {
                throw inUse(root);
            }
            try {
                return new DataFolder(root, lock(root));
            } catch (IOException | RuntimeException e) {
                HELD_BY_THIS_PROCESS.remove(root);
                throw e;
            }
        } catch (IOException e) {
            throw new BrokerStartException(
                    "Cannot write the broker's data to " + path + " (" + e + "). Choose a writable folder.", e);
        }
    }

    private static FileChannel lock(Path root) throws IOException {
        FileChannel channel =
                FileChannel.open(root.resolve("broker.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        if (channel.tryLock() == null) {
            channel.close();
            throw inUse(root);
        }
        return channel;
    }

    private static BrokerStartException inUse(Path root) {
        return new BrokerStartException(
                "Another broker is already using " + root + ". Stop it, or choose another folder.", null);
    }

    Path logs() {
        return root.resolve("logs");
    }

    /** Whether the last broker here ended without shutting down. */
    boolean crashed() {
        return formatted() && !Files.exists(logs().resolve(".kafka_cleanshutdown"));
    }

    private boolean formatted() {
        return Files.exists(logs().resolve("meta.properties"));
    }

    void formatIfNew() throws Exception {
        if (formatted()) {
            return;
        }
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8))
                .setNodeId(BrokerSettings.NODE_ID)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName(BrokerSettings.CONTROLLER_LISTENER)
                .addDirectory(logs().toString())
                .setMetadataLogDirectory(logs().toString())
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                // The only replica must stay electable after a crash.
                .setFeatureLevel(EligibleLeaderReplicasVersion.FEATURE_NAME, (short) 0)
                .run();
    }

    @Override
    public void close() {
        try {
            lock.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            HELD_BY_THIS_PROCESS.remove(root);
        }
    }
}
