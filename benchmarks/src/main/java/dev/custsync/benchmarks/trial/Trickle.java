package dev.custsync.benchmarks.trial;

import static java.util.Objects.requireNonNull;

import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.Schema;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Inserts customers one by one at random moments, as an application would, and sees when each is marked. */
public final class Trickle {

    private static final Duration POLL = Duration.ofMillis(4);
    private static final Duration LONGEST_LAG = Duration.ofSeconds(60);

    private final JdbcTemplate jdbc;
    private final Map<Long, Long> committedAt = new HashMap<>();
    private final List<Double> lags = new ArrayList<>();

    private Trickle(JdbcTemplate jdbc) {
        this.jdbc = jdbc;
    }

    /** Returns the seconds from each commit until its mark was seen, in ascending order. */
    public static List<Double> run(Schema schema, double perSecond, int inserts) {
        try (SingleConnectionDataSource writing = Connections.one(schema)) {
            return new Trickle(new JdbcTemplate(writing))
                    .run(schema.count("SELECT MAX(id) FROM cust_info"), perSecond, inserts);
        }
    }

    private List<Double> run(long highestKey, double perSecond, int inserts) {
        Random random = new Random(1);
        long key = highestKey;
        long due = System.nanoTime();
        while (lags.size() < inserts) {
            if (key < highestKey + inserts && System.nanoTime() - due >= 0) {
                key++;
                jdbc.update("INSERT INTO cust_info (id, cust_id) VALUES (?, ?)", key, SampleCustomer.id(key));
                committedAt.put(key, System.nanoTime());
                due += (long) (random.nextExponential() * 1e9 / perSecond);
            } else if (System.nanoTime() - due > LONGEST_LAG.toNanos()) {
                throw new IllegalStateException(committedAt.size() + " inserted rows were never marked");
            } else {
                Waiting.pause(POLL);
            }
            collectMarked();
        }
        return lags.stream().sorted().toList();
    }

    private void collectMarked() {
        if (committedAt.isEmpty()) {
            return;
        }
        String keys = committedAt.keySet().stream().map(String::valueOf).collect(Collectors.joining(","));
        List<Long> marked = jdbc.query(
                "SELECT id FROM cust_info WHERE status = 1 AND id IN (" + keys + ")", (row, number) -> row.getLong(1));
        long now = System.nanoTime();
        marked.forEach(key -> lags.add((now - requireNonNull(committedAt.remove(key))) / 1e9));
    }
}
