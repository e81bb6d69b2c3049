package dev.custsync.system.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.runtime.SetupException;
import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The replicas, kept as an orchestrator keeps them: one that could not start for lack of a server is started again. */
final class Fleet {

    private static final int REPLICAS = 2;
    private static final String LEADS = "This producer leads";

    private final Installation it;
    private final Map<Service, List<ChildJvm>> replicas = new LinkedHashMap<>();
    private final Set<ChildJvm> started = ConcurrentHashMap.newKeySet();

    Fleet(Installation it) {
        this.it = it;
        Service.EACH.forEach(service -> replicas.put(service, new CopyOnWriteArrayList<>()));
    }

    void add(Service service) {
        replicas.get(service).add(it.launch(service));
    }

    /** Faults of the producer strike its leader, since a standby's would change nothing. */
    ChildJvm victim(Fault fault) {
        List<ChildJvm> candidates = replicas.get(fault.service());
        return fault.service() == Service.PRODUCER
                ? Collections.max(candidates, Comparator.comparing(Fleet::lastLead))
                : fault.pick(candidates);
    }

    /** Nobody expects it to run any more. */
    ChildJvm retire(ChildJvm replica) {
        replicas.values().forEach(list -> list.remove(replica));
        return replica;
    }

    /** Becomes true when a producer other than this one starts to lead. */
    BooleanSupplier succession(ChildJvm leader) {
        Map<ChildJvm, String> before = replicas.get(Service.PRODUCER).stream()
                .filter(producer -> producer != leader)
                .collect(Collectors.toMap(producer -> producer, Fleet::lastLead));
        return () -> before.entrySet().stream()
                .anyMatch(standby -> !lastLead(standby.getKey()).equals(standby.getValue()));
    }

    /** A replica that had started must never end by itself. */
    void replaceFailedStarts() {
        replicas.forEach((service, list) -> list.stream()
                .filter(replica -> !replica.isRunning())
                .forEach(replica -> {
                    assertThat(!started.contains(replica) && replica.awaitExit() == SetupException.EXIT_CODE)
                            .as(() -> service + " has crashed: " + replica.output())
                            .isTrue();
                    retire(replica);
                    add(service);
                }));
    }

    /** Brings each service back to two replicas, and waits until all are ready and live. */
    void settle() {
        replicas.forEach((service, list) -> {
            while (list.size() < REPLICAS) {
                add(service);
            }
            while (list.size() > REPLICAS) {
                retire(list.get(0)).stop();
            }
        });
        Patience.await()
                .alias("every replica is ready and live")
                .pollInterval(Duration.ofMillis(400))
                .until(() -> {
                    replaceFailedStarts();
                    return all().allMatch(replica -> replica.isReady() && replica.isLive());
                });
        all().forEach(started::add);
    }

    private Stream<ChildJvm> all() {
        return replicas.values().stream().flatMap(List::stream);
    }

    /** Log lines start with their time, so the greatest is the latest. */
    private static String lastLead(ChildJvm producer) {
        return producer.output().lines().filter(line -> line.contains(LEADS)).reduce("", (earlier, later) -> later);
    }
}
