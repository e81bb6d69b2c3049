package dev.custsync.sandbox;

import dev.custsync.broker.LocalBroker;
import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.host.AtExit;
import dev.custsync.sandbox.host.Containers;
import dev.custsync.sandbox.host.Installed;
import dev.custsync.sandbox.host.TempFolder;
import org.testcontainers.kafka.KafkaContainer;

/** A throwaway Kafka: in a container where the database is in one, else in this process. */
public final class SandboxKafka implements AutoCloseable {
    private final int port;
    private final String description;
    private final Runnable stop;

    private SandboxKafka(int port, String description, Runnable stop) {
        this.port = port;
        this.description = description;
        this.stop = stop;
    }

    public static SandboxKafka start() {
        return Installed.onlyDocker() ? inContainer() : inProcess();
    }

    private static SandboxKafka inContainer() {
        KafkaContainer container =
                new KafkaContainer("apache/kafka:4.3.1").withEnv("KAFKA_AUTO_CREATE_TOPICS_ENABLE", "false");
        return new SandboxKafka(Containers.startOnLoopback(container, 9092), "Kafka in Docker", container::stop);
    }

    private static SandboxKafka inProcess() {
        TempFolder folder = TempFolder.create("kafka");
        InProcess broker = AtExit.close(new InProcess(folder));
        return new SandboxKafka(broker.start(), "Kafka in this process", broker::close);
    }

    public String bootstrapServers() {
        return Loopback.HOST + ":" + port;
    }

    public String description() {
        return description;
    }

    @Override
    public void close() {
        stop.run();
    }

    /** Closing waits for a start in progress: Kafka halts the JVM if its folder vanishes under it. */
    private static final class InProcess implements AutoCloseable {
        private final TempFolder folder;
        private Runnable stopBroker = () -> {};
        private boolean closed;

        InProcess(TempFolder folder) {
            this.folder = folder;
        }

        synchronized int start() {
            if (closed) {
                throw new IllegalStateException("The JVM is exiting");
            }
            LocalBroker broker = LocalBroker.start(folder.path());
            stopBroker = broker::close;
            return broker.port();
        }

        @Override
        public synchronized void close() {
            closed = true;
            stopBroker.run();
            folder.close();
        }
    }
}
