package dev.custsync.producer.lead;

import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.kafka.KafkaClients;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Stands by until the lock is free, leads for as long as nothing is in doubt, and then stands by again. */
public final class Leadership implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Leadership.class);
    private static final Duration TURN = Duration.ofMillis(500);

    /** Longer than any gap between two leaders of the recorded cluster, in a restart or an update. */
    private static final long STRANGER_WAIT = Duration.ofMinutes(5).toNanos();

    private final Surroundings around;
    private volatile @Nullable Loop loop;
    private @Nullable LeaderLock lock;
    private @Nullable Term term;
    private @Nullable Long rivalSeenAt;
    private boolean standingBy;

    public Leadership(Surroundings around) {
        this.around = around;
    }

    @Override
    public void start() {
        loop = Loop.start("leadership", around.pulses(), this::turn);
    }

    @Override
    public void stop() {
        Loop running = loop;
        loop = null;
        if (running != null) {
            running.close();
        }
        resign();
    }

    @Override
    public boolean isRunning() {
        return loop != null;
    }

    private synchronized Duration turn() {
        try {
            if (lock == null) {
                lock = new LeaderLock(around.database(), around.settings().name());
            }
            if (term != null) {
                term.requireSound();
            } else {
                contend(lock);
            }
            return TURN;
        } catch (RuntimeException e) {
            resign();
            throw e;
        }
    }

    private void contend(LeaderLock candidate) {
        StateStore state = new StateStore(candidate.jdbc(), around.settings().name());
        String cluster = KafkaClients.result(around.admin().describeCluster().clusterId());
        String recorded = state.read().clusterId();
        if (recorded != null && !recorded.equals(cluster) && hasRival(candidate)) {
            return;
        }
        if (candidate.tryAcquire()) {
            state.saveCluster(cluster);
            term = new Term(around, candidate);
            standingBy = false;
            log.info("This producer leads");
        } else if (!standingBy) {
            standingBy = true;
            log.info("Another producer leads; this one stands by");
        }
    }

    /** A process on another Kafka cluster cannot see what is on its way, and would buy it all again. */
    private boolean hasRival(LeaderLock candidate) {
        if (LeaderLock.isHeld(candidate.jdbc(), around.settings().name())) {
            if (rivalSeenAt == null) {
                log.warn(
                        "A producer on another Kafka cluster leads this installation, so this one does nothing. Set the"
                                + " same spring.kafka.bootstrap-servers, or stop that one and then start this one again.");
            }
            rivalSeenAt = System.nanoTime();
        }
        return rivalSeenAt != null && System.nanoTime() - rivalSeenAt < STRANGER_WAIT;
    }

    private synchronized void resign() {
        try {
            if (term != null) {
                term.close();
            }
        } finally {
            term = null;
            if (lock != null) {
                lock.close();
                lock = null;
            }
        }
    }
}
