package dev.custsync.system.campaign;

import dev.custsync.runtime.kafka.Topics;
import dev.custsync.sandbox.FaultyLink;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.harness.Binlogs;
import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.slf4j.LoggerFactory;

/** Carries out one fault, and returns once whatever it took away has been given back. */
record Saboteur(Installation it, Fleet fleet, LinkedBroker broker, FaultyLink databaseLink) {

    private static final List<Outage> OUTAGES = List.of(
            Outage.status(503), Outage.status(403), Outage.errorUnder200(), Outage.nobodyFound(), Outage.hang());

    /** Where it deposes the leader, the result is how long the standby took to lead. */
    Optional<Duration> inflict(Fault fault) {
        pass(fault.delay());
        switch (fault.kind()) {
            case KILL -> {
                return kill(fault);
            }
            case CLEAN_STOP -> {
                fleet.retire(fleet.victim(fault)).stop();
                fleet.add(fault.service());
            }
            case FREEZE -> {
                return freeze(fault);
            }
            case REPLICA_ADDED -> fleet.add(fault.service());
            case REPLICA_REMOVED -> fleet.retire(fleet.victim(fault)).stop();
            case BROKER_KILLED -> broker.killAndRestart();
            case BROKER_CUT -> broker.link().cut();
            case BROKER_SILENT -> silence(broker.link(), fault);
            case TOPIC_DELETED -> it.kafka().delete(topicOf(fault));
            case DATABASE_KILLED -> it.database().restart();
            case DATABASE_CUT -> databaseLink.cut();
            case DATABASE_SILENT -> silence(databaseLink, fault);
            case BINLOG_PURGED -> Patience.await().until(() -> Binlogs.purge(it.database()) || cutReaders());
            case API_OUTAGE -> {
                it.api().change(behaviour -> behaviour.outage(fault.pick(OUTAGES)));
                pass(fault.length());
                it.api().change(Behaviour::noOutage);
            }
        }
        return Optional.empty();
    }

    private Optional<Duration> kill(Fault fault) {
        ChildJvm victim = fleet.retire(fleet.victim(fault));
        Optional<Duration> takeover = strike(victim, victim::kill, fault.service() == Service.PRODUCER);
        fleet.add(fault.service());
        return takeover;
    }

    /** A leader's long freeze lasts until its standby leads. To the database it is a machine that has vanished. */
    private Optional<Duration> freeze(Fault fault) {
        ChildJvm victim = fleet.victim(fault);
        Optional<Duration> takeover = strike(
                victim,
                victim::freeze,
                fault.service() == Service.PRODUCER && fault.length().toSeconds() > 10);
        pass(fault.length().minus(takeover.orElse(Duration.ZERO)));
        victim.thaw();
        return takeover;
    }

    private Optional<Duration> strike(ChildJvm victim, Runnable blow, boolean awaitSuccessor) {
        BooleanSupplier succeeded = fleet.succession(victim);
        long start = System.nanoTime();
        blow.run();
        if (!awaitSuccessor) {
            return Optional.empty();
        }
        Patience.await().alias("the standby leads").until(succeeded::getAsBoolean);
        return Optional.of(Duration.ofNanos(System.nanoTime() - start));
    }

    /** The server keeps a file for as long as a reader, even a frozen one, is in it. */
    private boolean cutReaders() {
        Schema server = it.database().admin();
        for (String reader :
                server.column("SELECT id FROM information_schema.processlist WHERE command LIKE 'Binlog%'")) {
            try {
                server.execute("KILL " + reader);
            } catch (IllegalStateException e) {
                LoggerFactory.getLogger(Saboteur.class).debug("The reader has gone by itself", e);
            }
        }
        return false;
    }

    private String topicOf(Fault fault) {
        Topics topics = it.topics();
        return fault.pick(
                List.of(topics.live(), topics.backfill(), topics.details(), topics.misses(), topics.control()));
    }

    private static void silence(FaultyLink link, Fault fault) {
        link.silence();
        pass(fault.length());
        link.heal();
    }

    private static void pass(Duration time) {
        Patience.holds(Collections.max(List.of(time, Duration.ZERO)), () -> {});
    }
}
