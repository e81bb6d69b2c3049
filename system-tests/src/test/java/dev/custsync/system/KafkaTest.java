package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@SystemTest
class KafkaTest {

    @BeforeEach
    void polling(Installation it) {
        it.set("custsync.capture.mode", "poll");
    }

    @Test
    void anApiSlowerThanThePollIntervalCausesNoRebalance(Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofSeconds(3)));
        it.customers(80)
                .set("spring.kafka.consumer.properties.max.poll.interval.ms", 2_000)
                .start();
        Patience.await()
                .until(() -> it.api().record().calls() > 0
                        && it.kafka().members(it.topics().enrichmentGroup()).size() == 2);
        Set<String> members = it.kafka().members(it.topics().enrichmentGroup());

        it.awaitDone();

        assertThat(it.kafka().members(it.topics().enrichmentGroup())).isEqualTo(members);
    }

    @Test
    void unreadableMessagesGoToTheDeadLettersByteForByteAndTheirPartitionsMoveOn(Installation it) {
        it.customers(0).set("custsync.parallelism", 1).start();
        Topics topics = it.topics();
        List<byte[]> junk = List.of(
                new byte[] {(byte) 0xff, 0, 1}, bytes("{\"v\":99}"), bytes("[]"), bytes("{\"v\":1,\"rows\":[{}]}"));
        List<ProducerRecord<byte[], byte[]>> records = Stream.concat(
                        topics.requests().stream(), topics.outcomes().stream())
                .flatMap(topic -> junk.stream().map(value -> new ProducerRecord<>(topic, bytes(topic), value)))
                .toList();

        it.kafka().send(records);
        it.insert(Ids.fresh("behind", 30));
        it.awaitDone();

        Patience.await()
                .untilAsserted(() -> assertThat(it.kafka().read(topics.deadLetters()))
                        .map(letter -> Arrays.toString(letter.key()) + Arrays.toString(letter.value()))
                        .containsExactlyInAnyOrderElementsOf(records.stream()
                                .map(record -> Arrays.toString(record.key()) + Arrays.toString(record.value()))
                                .toList()));
    }

    @Test
    void requestsThatRetentionDeletedUnreadAreMadeAgain(Installation it) {
        it.customers(500).set("custsync.runs.sweep-interval", "1s").start(Service.PRODUCER);
        String topic = it.topics().backfill();
        Patience.await().until(() -> it.kafka().read(topic).size() == 50);

        KafkaClients.result(it.kafka()
                .admin()
                .deleteRecords(it.kafka().partitions(topic).stream()
                        .collect(Collectors.toMap(
                                partition -> partition, partition -> RecordsToDelete.beforeOffset(-1))))
                .all());
        it.start(Service.ENRICHMENT);
        it.start(Service.WRITER);
        it.awaitDone();

        assertThat(it.api().record().idsAsked()).isEqualTo(500);
    }

    @Test
    void finishedRowsAreNotBoughtAgainWhenTheGroupsOffsetsHaveExpired(Installation it) {
        it.customers(500).start();
        Topics topics = it.topics();
        it.awaitLog("has finished after 500 rows");
        // Offsets expire after days of idleness. A moment of it lets the leader say that all is settled.
        Patience.holds(Duration.ofSeconds(2), () -> assertThat(it.done()).isEqualTo(500));
        it.stopAll();

        KafkaClients.result(it.kafka()
                .admin()
                .deleteConsumerGroups(List.of(topics.enrichmentGroup(), topics.writerGroup()))
                .all());
        it.insert("new");
        it.start();
        it.awaitDone();
        Patience.await().until(() -> it.kafka().lag(topics.enrichmentGroup(), topics.requests()) == 0);

        assertThat(it.api().record().idsAsked()).isEqualTo(501);
    }

    @ParameterizedTest
    @ValueSource(strings = {"requests.backfill", "requests.live", "details", "control"})
    void afterATopicIsDeletedEveryRowEndsAndNoFinishedOneIsBoughtAgain(String topic, Installation it) {
        it.api().set(Behaviour.instant().latency(Duration.ofMillis(100)));
        it.customers(3_000)
                .set("custsync.api.max-concurrency", 4)
                .set("custsync.runs.sweep-interval", "1s")
                .start();
        it.expect().repeatedCalls(200);
        Patience.await().until(() -> it.done() >= 200);
        List<String> finished = it.schema().column("SELECT cust_id FROM cust_info WHERE status = 1");

        it.insert(Ids.fresh("before", 30));
        it.kafka().delete(it.name() + "." + topic);
        it.insert(Ids.fresh("after", 30));
        it.awaitLog("was gone");
        it.api().set(Behaviour.instant());
        it.insert(Ids.fresh("later", 30));
        it.awaitDone();

        assertThat(finished).allMatch(id -> it.api().timesAsked(id) == 1);
    }

    @Test
    void detailsThatComeAgainInReverseOrderChangeNothing(Installation it) {
        it.customers(100).set("custsync.runs.sweep-interval", "200ms").start();
        it.awaitDone();
        it.api().set(Behaviour.instant().generation(1));
        it.expect().generations(1, 1).repeatedCalls(100);
        it.schema().execute("UPDATE cust_info SET status = 0");
        it.awaitDone();

        List<ConsumerRecord<byte[], byte[]>> details =
                it.kafka().read(it.topics().details());
        Collections.reverse(details);
        it.kafka().sendAgain(details);

        Patience.await()
                .until(() ->
                        it.kafka().lag(it.topics().writerGroup(), it.topics().outcomes()) == 0);
        assertThat(details).hasSize(200);
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
