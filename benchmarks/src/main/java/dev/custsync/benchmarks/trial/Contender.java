package dev.custsync.benchmarks.trial;

import dev.custsync.benchmarks.peer.PeerMain;
import dev.custsync.benchmarks.peer.Tuning;
import dev.custsync.broker.LocalBroker;
import dev.custsync.broker.Loopback;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Something that fills the tables. Its {@code toString} is its name and its settings. */
public sealed interface Contender {

    String REMARK = "处理成功";

    /** Starts it on new tables, and leaves it running. */
    void start(Trial trial);

    /** Reads a peer's {@link Tuning}, or the like for custsync: {@code custsync:api.max-rate=300/s}. */
    static Contender parse(String text) {
        List<String> parts = List.of(text.split(":", -1));
        if (!parts.get(0).equals("custsync")) {
            return new Tuned(Tuning.parse(text));
        }
        Map<String, String> settings = new TreeMap<>();
        for (String setting : parts.subList(1, parts.size())) {
            String[] pair = setting.split("=", 2);
            if (pair.length < 2) {
                throw new IllegalArgumentException("Write custsync's settings like custsync:parallelism=3.");
            }
            settings.put("custsync." + pair[0], pair[1]);
        }
        return new Custsync(settings, true);
    }

    /** A peer in a JVM with custsync's flags, on tables adapted as {@code custsync init} adapts them. */
    record Tuned(Tuning tuning) implements Contender {
        @Override
        public void start(Trial trial) {
            trial.schema().execute("ALTER TABLE cust_detail ADD requested_at DATETIME(6) NULL, ADD UNIQUE (cust_id)");
            trial.writeProperties(
                    "peer.properties",
                    Map.of(
                            "url", trial.jdbcUrl(),
                            "username", trial.schema().username(),
                            "password", trial.schema().password(),
                            "api", trial.api().urlTemplate(),
                            "remark", REMARK));
            trial.launch(
                    tuning.peer().label(),
                    Child.main(PeerMain.class, tuning.toString(), trial.folder().toString()));
        }

        @Override
        public String toString() {
            return tuning.toString();
        }
    }

    /** {@code custsync run} through its launcher, on default settings but for the remark column and these. */
    record Custsync(Map<String, String> settings, boolean untilDone) implements Contender {
        public static final Custsync DEFAULTS = new Custsync(Map.of(), true);

        @Override
        public void start(Trial trial) {
            init(trial, settings);
            trial.launch("custsync", untilDone ? trial.custsync("run", "--until-done") : trial.custsync("run"));
        }

        @Override
        public String toString() {
            StringBuilder text = new StringBuilder("custsync");
            new TreeMap<>(settings)
                    .forEach((name, value) -> text.append(':')
                            .append(name.replaceFirst("^custsync\\.", ""))
                            .append('=')
                            .append(value));
            return text.toString();
        }
    }

    /** custsync as separate services around a broker, with several replicas of the one that calls the API. */
    record Services(int replicas) implements Contender {
        @Override
        public void start(Trial trial) {
            Child broker = trial.launch(
                    "kafka",
                    Child.main(
                            LocalBroker.class, trial.folder().resolve("kafka").toString(), "0"));
            init(trial, Map.of("spring.kafka.bootstrap-servers", broker.awaitLine("Kafka listens on ")));
            List<Integer> ports = new ArrayList<>(List.of(launch(trial, "writer-service")));
            for (int i = 0; i < replicas; i++) {
                ports.add(launch(trial, "enrichment-service"));
            }
            // The producer comes last, so that the others have started up when the first call is made.
            ports.forEach(trial::awaitPort);
            launch(trial, "producer-service");
        }

        private static int launch(Trial trial, String service) {
            int port = Loopback.freePort();
            String jar = trial.root()
                    .resolve(service + "/target/" + service + ".jar")
                    .toString();
            trial.launch(service, Child.java("-jar", jar, "--config=" + trial.config(), "--server.port=" + port));
            return port;
        }

        @Override
        public String toString() {
            return "custsync:replicas=" + replicas;
        }
    }

    private static void init(Trial trial, Map<String, String> extra) {
        Map<String, String> settings = new TreeMap<>(Map.of(
                "server.port", Integer.toString(Loopback.freePort()),
                "spring.datasource.url", trial.jdbcUrl(),
                "spring.datasource.username", trial.schema().username(),
                "spring.datasource.password", trial.schema().password(),
                "custsync.data-dir", trial.folder().resolve("data").toString(),
                "custsync.api.url", trial.api().urlTemplate(),
                "custsync.source.remark", "remark",
                "custsync.source.done-remark", REMARK));
        settings.putAll(extra);
        trial.writeConfig(settings);
        trial.command("init", "--apply");
    }
}
