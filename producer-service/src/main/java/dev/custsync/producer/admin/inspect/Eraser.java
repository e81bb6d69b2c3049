package dev.custsync.producer.admin.inspect;

import static java.util.Objects.requireNonNull;

import dev.custsync.model.Messages;
import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.admin.web.Reply;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.runtime.kafka.Topics;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.Sql;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.JdbcTemplate;

/** Erases a deleted customer. Every step can be repeated, so a failure halfway is cured by asking again. */
public final class Eraser {

    private final Settings settings;
    private final Customers customers;
    private final RangeReader reader;
    private final JdbcTemplate jdbc;
    private final Admin admin;
    private final Producer<byte[], byte[]> producer;
    private final Topics topics;

    Eraser(
            Settings settings,
            Customers customers,
            RangeReader reader,
            JdbcTemplate jdbc,
            Admin admin,
            Producer<byte[], byte[]> producer) {
        this.settings = settings;
        this.customers = customers;
        this.reader = reader;
        this.jdbc = jdbc;
        this.admin = admin;
        this.producer = producer;
        this.topics = new Topics(settings);
    }

    Reply forget(String id) {
        List<Customers.SourceRow> rows = customers.show(id).rows();
        if (!rows.isEmpty()) {
            throw new Refusal(
                    HttpStatus.CONFLICT,
                    settings.source().table() + " still has this customer, at key "
                            + rows.get(0).key() + ". Delete the row first, or the customer could be synced again.");
        }
        bury(id);
        String quotedId = Messages.JSON.writeValueAsString(id);
        long own = erase(
                        "custsync_held",
                        "LOCATE(CAST(CONVERT(? USING utf8mb4) AS BINARY), message) > 0",
                        "message",
                        quotedId,
                        message -> id.equals(
                                Messages.JSON.readTree(message).path("id").asString("")))
                + erase(
                        "custsync_misses",
                        "cust_id = ?",
                        "cust_id",
                        id,
                        bytes -> id.equals(new String(bytes, StandardCharsets.UTF_8)));
        TargetSettings target = settings.target();
        int details = jdbc.update(
                "DELETE FROM " + Sql.quote(target.table()) + " WHERE " + Customers.isExactly(Sql.quote(target.id())),
                id,
                id);
        return new Reply((details > 0 ? "Erased from " + target.table() : target.table() + " had no row for this id")
                + (own > 0 ? "; erased from the misses and held answers" : "")
                + ". No replay brings the customer back. " + Retention.describe(admin, topics));
    }

    /** In every partition, because the id's own was another before partitions were added. */
    private void bury(String id) {
        String topic = topics.details();
        byte[] key = id.getBytes(StandardCharsets.UTF_8);
        requireNonNull(KafkaClients.result(admin.describeTopics(List.of(topic)).allTopicNames())
                        .get(topic))
                .partitions()
                .stream()
                .map(partition -> producer.send(new ProducerRecord<>(topic, partition.partition(), key, null)))
                .toList()
                .forEach(KafkaClients::result);
    }

    /** The server narrows the search by {@code condition}; {@code isTheirs} decides by the bytes of {@code column}. */
    private long erase(String table, String condition, String column, String value, Predicate<byte[]> isTheirs) {
        RangeReader.Keys keys = RangeReader.Keys.own(table, settings);
        List<BigInteger> theirs = new ArrayList<>();
        reader.walk(
                keys,
                1,
                range -> reader.jdbc()
                        .query(
                                "SELECT row_key, " + column + keys.fromWithin(range) + " AND " + condition,
                                (row, n) -> isTheirs.test(row.getBytes(2))
                                        ? List.of(row.getBigDecimal(1).toBigInteger())
                                        : List.<BigInteger>of(),
                                value),
                found -> {
                    found.forEach(theirs::addAll);
                    return true;
                });
        return theirs.isEmpty()
                ? 0
                : jdbc.update(
                        "DELETE FROM " + table + " WHERE name = ? AND " + Stepper.in("row_key", theirs),
                        settings.name());
    }
}
