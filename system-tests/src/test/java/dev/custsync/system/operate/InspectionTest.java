package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.system.harness.Ids;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

@SystemTest
class InspectionTest {

    @Test
    void failuresAreGroupedAndExportedAsTextAndDeadLettersCanBeRead(Installation it) throws IOException {
        List<String> unknown = List.of("007", "=1+1", "张三");
        it.customers(50).expect().notFound(unknown).failed(Collections.singletonList(null));
        it.api().change(api -> api.unknownIds(unknown));
        it.insert("007", "=1+1", "张三", null);
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus("0 pending, 50 done, 3 not found, 1 failed");

        assertThat(operator.say("failures"))
                .containsPattern("3 +not-found")
                .containsPattern("1 +failed +NULL +the customer id is NULL");
        String csv = operator.say("failures", "--csv");
        assertThat(csv).startsWith("\uFEFF");
        assertThat(CSVParser.parse(csv.substring(1), CSVFormat.EXCEL).stream().map(row -> row.get(1)))
                .containsExactly("id", "'007", "'=1+1", "张三", "");
        assertThat(operator.say("show", "=1+1")).contains("Row 52", "not found");
        assertThat(operator.say("show", "C0000007"))
                .contains("done", SampleCustomer.of("C0000007").name());
        assertThat(operator.run("show", "c0000007").exitCode()).isEqualTo(1);
        assertThat(operator.say("retry", "--not-found", "--dry-run")).contains("4 rows, 1 call");

        it.kafka()
                .send(List.of(new ProducerRecord<>(
                        it.topics().misses(), "garbled \033[2J".getBytes(StandardCharsets.UTF_8))));
        Patience.await().until(() -> operator.json("status").path("deadLetters").asLong(0) == 1);
        assertThat(operator.say("failures", "--dead-letters"))
                .contains("1 dead letter", "garbled")
                .doesNotContain("\033");
    }

    @Test
    void forgetErasesADeletedCustomerEverywhereAndNoReplayBringsThemBack(Installation it) throws Exception {
        it.customers(100);
        it.api().change(api -> api.overlongIds(Ids.of(9)));
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus("99 done, 0 not found, 1 failed");
        Output early = operator.run("forget", "C0000008");
        assertThat(early.exitCode()).isEqualTo(1);
        assertThat(early.err()).contains("still has this customer, at key 8");

        it.kafka()
                .admin()
                .createPartitions(Map.of(it.topics().details(), NewPartitions.increaseTo(3)))
                .all()
                .get();
        Patience.await()
                .until(() -> it.kafka().partitions(it.topics().details()).size() == 3);
        it.schema().execute("DELETE FROM cust_info WHERE id IN (8, 9)");
        assertThat(operator.say("forget", "c0000007")).contains("had no row");
        assertThat(operator.say("forget", "C0000008")).contains("Erased from cust_detail", "(in 14 days)");
        assertThat(operator.say("forget", "C0000009")).contains("erased from the misses and held answers");

        assertThat(it.kafka().read(it.topics().details()))
                .filteredOn(message ->
                        message.value() == null && new String(message.key(), StandardCharsets.UTF_8).equals("C0000008"))
                .extracting(ConsumerRecord::partition)
                .containsExactlyInAnyOrder(0, 1, 2);
        it.schema().execute("DELETE FROM cust_detail WHERE cust_id = 'C0000001'");
        operator.say("replay", "--wait");
        assertThat(it.schema().column("SELECT cust_id FROM cust_detail"))
                .hasSize(98)
                .doesNotContain("C0000008", "C0000009");
        assertThat(it.schema()
                        .count("SELECT (SELECT COUNT(*) FROM custsync_misses) + (SELECT COUNT(*) FROM custsync_held)"))
                .isZero();
    }
}
