package dev.custsync.broker;

import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.utils.Time;

/**
 * A real single-node KRaft broker in this process, listening on loopback only. Its data and cluster id outlive it,
 * also when the process is killed. It installs no shutdown hook: its owner closes it, after its clients.
 */
public final class LocalBroker implements AutoCloseable {
    private final DataFolder folder;
    private final KafkaRaftServer server;
    private final int port;
    private boolean closed;

    private LocalBroker(DataFolder folder, KafkaRaftServer server, int port) {
        this.folder = folder;
        this.server = server;
        this.port = port;
    }

    /** Starts on a free port. */
    public static LocalBroker start(Path dataDir) {
        return start(dataDir, 0, Map.of());
    }

    /**
     * Returns once the broker serves clients.
     *
     * @param port the clients' port, or 0 for a free one
     * @param overrides broker settings; the listeners are named {@code CLIENT} and {@code CONTROLLER}
     * @throws BrokerStartException if the folder or the port is taken, or Kafka refuses to start
     */
    public static LocalBroker start(Path dataDir, int port, Map<String, String> overrides) {
        DataFolder folder = DataFolder.claim(dataDir);
        try {
            Ports ports = Ports.choose(port);
            KafkaConfig config =
                    new KafkaConfig(BrokerSettings.of(folder, ports.clients(), ports.controller(), overrides), false);
            folder.formatIfNew();
            return new LocalBroker(folder, startServer(config), ports.clients());
        } catch (BrokerStartException e) {
            folder.close();
            throw e;
        } catch (Exception e) {
            folder.close();
            throw new BrokerStartException("The broker in " + dataDir + " did not start: " + e.getMessage(), e);
        }
    }

    private static KafkaRaftServer startServer(KafkaConfig config) {
        KafkaRaftServer server = new KafkaRaftServer(config, Time.SYSTEM);
        try {
            server.startup();
            return server;
        } catch (Exception e) {
            server.shutdown();
            throw e;
        }
    }

    public String bootstrapServers() {
        return Loopback.HOST + ":" + port;
    }

    public int port() {
        return port;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try (folder) {
            server.shutdown();
            server.awaitShutdown();
        }
    }

    /** Runs a broker until the process is stopped. Prints {@code Kafka listens on HOST:PORT} once it is ready. */
    public static void main(String[] args) {
        if (args.length != 2 || !args[1].matches("\\d{1,5}")) {
            System.err.println("Usage: LocalBroker DATA_DIR PORT   (port 0 takes a free one)");
            System.exit(2);
        }
        QuietLogs.install();
        try {
            LocalBroker broker = start(Path.of(args[0]), Integer.parseInt(args[1]), Map.of());
            Runtime.getRuntime().addShutdownHook(new Thread(broker::close));
            System.out.println("Kafka listens on " + broker.bootstrapServers());
            broker.server.awaitShutdown();
        } catch (BrokerStartException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private record Ports(int clients, int controller) {
        static Ports choose(int wanted) {
            // Held while the second is chosen, so the two differ.
            try (ServerSocket clients = Loopback.listen(wanted)) {
                return new Ports(clients.getLocalPort(), Loopback.freePort());
            } catch (IOException e) {
                throw new BrokerStartException(
                        "The broker cannot listen on port " + wanted + " (" + e.getMessage() + "). Choose another.", e);
            }
        }
    }
}
