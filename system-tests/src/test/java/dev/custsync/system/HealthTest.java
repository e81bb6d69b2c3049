package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.clients.consumer.ConsumerInterceptor;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@SystemTest
class HealthTest {

    private static final Map<String, Runnable> MISHAPS = new ConcurrentHashMap<>();

    /** A user's own interceptor, which misbehaves once when it sees a topic of {@link #MISHAPS}. */
    public static final class FaultyInterceptor implements ConsumerInterceptor<byte[], byte[]> {

        @Override
        public ConsumerRecords<byte[], byte[]> onConsume(ConsumerRecords<byte[], byte[]> records) {
            records.partitions().stream()
                    .map(partition -> MISHAPS.remove(partition.topic()))
                    .filter(Objects::nonNull)
                    .forEach(Runnable::run);
            return records;
        }

        @Override
        public void onCommit(Map<TopicPartition, OffsetAndMetadata> offsets) {}

        @Override
        public void configure(Map<String, ?> configs) {}

        @Override
        public void close() {}
    }

    @BeforeEach
    void intercept(Installation it) {
        it.set("spring.kafka.consumer.properties.interceptor.classes", FaultyInterceptor.class.getName());
    }

    @Test
    void aListenerThatDiesIsReplacedAndALoopThatDiesFailsLiveness(Installation it) {
        Runnable death = () -> {
            throw new LinkageError("a broken library");
        };
        Replica replica = it.customers(0).set("custsync.capture.mode", "poll").start();

        MISHAPS.put(it.topics().details(), death);
        it.insert(Ids.fresh("new", 50));
        it.awaitLog("a consumer has died");
        it.awaitDone();
        Patience.await().until(replica::isLive);

        MISHAPS.put(it.topics().control(), death);
        Patience.await()
                .untilAsserted(() -> assertThat(
                                replica.get("/actuator/health/liveness").body())
                        .contains("DOWN", "control"));
    }

    @Test
    @Tag("slow")
    void aStalledListenerFailsLivenessUntilItMovesAgain(Installation it) {
        CompletableFuture<Void> release = new CompletableFuture<>();
        Replica replica = it.customers(0).set("custsync.capture.mode", "poll").start();

        MISHAPS.put(it.topics().details(), release::join);
        it.insert(Ids.fresh("new", 50));
        try {
            Patience.await()
                    .atMost(Duration.ofMinutes(4))
                    .pollInterval(Duration.ofSeconds(1))
                    .until(() -> !replica.isLive());
        } finally {
            release.complete(null);
        }

        it.awaitDone();
        Patience.await().until(replica::isLive);
    }

    /** Longer than any loop may be silent, and than the retries of Spring's own error handler. */
    @Test
    @Tag("slow")
    void aLongOutageOfTheDatabaseSkipsNothingAndFailsNoLiveness(Installation it) {
        LocalDatabase database = it.ownDatabase(DatabaseOptions.defaults());
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(100)));
        Replica replica =
                it.customers(3_000).set("custsync.api.max-concurrency", 6).start();
        it.awaitAnswered(50);

        database.kill();
        Patience.holds(
                Duration.ofSeconds(125), () -> assertThat(replica.isLive()).isTrue());
        database.restart();

        it.awaitDone();
        assertThat(it.api().record().idsAsked()).isEqualTo(3_000);
    }
}
