package dev.custsync.producer.lead;

import dev.custsync.model.ReplicaState;
import dev.custsync.producer.capture.Capture;
import dev.custsync.producer.dispatch.Dispatcher;
import dev.custsync.producer.run.Runner;
import dev.custsync.producer.state.StateStore;
import dev.custsync.producer.state.Surroundings;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.kafka.Topics;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;
import org.slf4j.LoggerFactory;

/**
 * One unbroken spell of leadership. It starts from what the database and Kafka say, and keeps nothing for the next, so
 * ending it is the one cure for a lost lock, a failed send and a replaced topic.
 */
final class Term implements AutoCloseable {

    private static final Duration HEARTBEAT = Duration.ofSeconds(1);
    private static final Duration FOLLOW = Duration.ofMillis(300);

    private final Surroundings around;
    private final LeaderLock lock;
    private final List<String> topicNames;
    private final List<Uuid> topicIdentity;
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final Loop heartbeat;
    private final Dispatcher dispatcher;

    Term(Surroundings around, LeaderLock lock) {
        this.around = around;
        this.lock = lock;
        Topics topics = new Topics(around.settings());
        this.topicNames = Stream.concat(topics.requests().stream(), topics.outcomes().stream())
                .toList();
        this.topicIdentity = around.keeper().identity(topicNames);
        try {
            lock.heartbeat();
            heartbeat = keep(every(HEARTBEAT, "heartbeat", lock::heartbeat));
            StateStore fenced = new StateStore(lock.jdbc(), around.settings().name());
            dispatcher = keep(new Dispatcher(around, fenced.read().settledBefore(), lock::isTrusted));
            keep(every(FOLLOW, "offsets", dispatcher::follow));
            Capture capture = keep(new Capture(around, fenced, dispatcher));
            Runner runner = keep(new Runner(around, lock.jdbc(), dispatcher));
            Spokesman spokesman = new Spokesman(around, lock.jdbc(), dispatcher, capture, runner);
            keep(every(Spokesman.INTERVAL, "control", spokesman::speak));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Throws the reason why this term has to end, if there is one. */
    void requireSound() {
        ReplicaState.Wait trouble = heartbeat.trouble();
        if (trouble != null || !lock.isTrusted()) {
            throw new IllegalStateException("the connection that holds the lock has failed");
        }
        if (!around.keeper().identity(topicNames).equals(topicIdentity)) {
            throw new IllegalStateException("a topic was replaced");
        }
        dispatcher.requireSound();
    }

    private Loop every(Duration interval, String name, Runnable step) {
        return Loop.start(name, around.pulses(), () -> {
            step.run();
            return interval;
        });
    }

    private <T extends AutoCloseable> T keep(T part) {
        parts.push(part);
        return part;
    }

    @Override
    public void close() {
        while (!parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Term.class)
                        .warn("A part of the producer did not stop: {}", Trouble.describe(e));
            }
        }
    }
}
