package dev.custsync.broker;

import java.util.HashMap;
import java.util.Map;

/** Kafka's settings for one small node that shares its process with other work. */
final class BrokerSettings {
    static final int NODE_ID = 1;
    static final String CONTROLLER_LISTENER = "CONTROLLER";

    private static final int KIB = 1024;
    private static final int MIB = 1024 * KIB;

    private final Map<String, String> values = new HashMap<>();

    private BrokerSettings() {}

    static Map<String, String> of(DataFolder folder, int port, int controllerPort, Map<String, String> overrides) {
        BrokerSettings settings = new BrokerSettings();
        settings.set("log.dirs", folder.logs());
        settings.singleNode(Loopback.HOST + ":" + port, Loopback.HOST + ":" + controllerPort);
        settings.smallFootprint();
        settings.shortWaits(folder.crashed());
        settings.values.putAll(overrides);
        return settings.values;
    }

    private void singleNode(String clients, String controller) {
        set("process.roles", "broker,controller");
        set("node.id", NODE_ID);
        // A static quorum keeps addresses out of the stored data, so ports may differ at each start.
        set("controller.quorum.voters", NODE_ID + "@" + controller);
        set("controller.listener.names", CONTROLLER_LISTENER);
        set("inter.broker.listener.name", "CLIENT");
        set("listeners", "CLIENT://" + clients + "," + CONTROLLER_LISTENER + "://" + controller);
        set("listener.security.protocol.map", "CLIENT:PLAINTEXT," + CONTROLLER_LISTENER + ":PLAINTEXT");
        set("auto.create.topics.enable", false);
        set("auto.leader.rebalance.enable", false);
        set("offsets.topic.num.partitions", 1);
        set("offsets.topic.replication.factor", 1);
        set("transaction.state.log.num.partitions", 1);
        set("transaction.state.log.replication.factor", 1);
        set("transaction.state.log.min.isr", 1);
    }

    private void smallFootprint() {
        set("num.network.threads", 1);
        set("num.io.threads", 2);
        set("background.threads", 2);
        set("group.coordinator.threads", 1);
        set("group.coordinator.background.threads", 1);
        set("log.cleaner.dedupe.buffer.size", 16 * MIB);
        // Recovery after a crash reads each partition's last segment, so segments are short.
        set("log.segment.bytes", 64 * MIB);
        set("offsets.topic.segment.bytes", 16 * MIB);
        set("log.index.size.max.bytes", 256 * KIB);
        // Otherwise an idle controller writes and syncs a record twice a second.
        set("metadata.max.idle.interval.ms", 0);
    }

    private void shortWaits(boolean afterCrash) {
        set("group.initial.rebalance.delay.ms", 300);
        set("group.coordinator.append.linger.ms", 0);
        if (afterCrash) {
            // The controller turns a broker away until its killed predecessor's session has run out. At other
            // starts the long default is better: a busy machine does not get its only broker fenced.
            set("broker.session.timeout.ms", 2500);
            set("broker.heartbeat.interval.ms", 500);
        }
    }

    private void set(String name, Object value) {
        values.put(name, value.toString());
    }
}
