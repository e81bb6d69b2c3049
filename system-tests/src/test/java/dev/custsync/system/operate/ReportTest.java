package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.guarantee.Guarantee;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** {@code -Dreport.members=3700000} runs the example at its full size, and prints its times. */
@SystemTest
class ReportTest {

    private static final Path EXAMPLE = Path.of("..", "examples", "repeat-buyers");
    private static final long MEMBERS = Long.getLong("report.members", 20_000);
    private static final long PER_STATEMENT = 200_000;

    @Test
    void theExampleEqualsTheSingleBigQuery(Installation it) throws IOException {
        Schema schema = it.customers(0).schema();
        Stream.of(Files.readString(EXAMPLE.resolve("tables.sql")).strip().split(";"))
                .forEach(schema::execute);
        fill(schema);
        Path query = EXAMPLE.resolve("query.sql");
        Operator operator = new Operator(it, it.start(Service.PRODUCER));

        long start = System.nanoTime();
        JsonNode report = operator.json("report", "--query", query.toString());
        long between = System.nanoTime();
        String whole = Files.readString(query)
                .replaceAll("\\w+\\.\\w+ BETWEEN :from AND :to", "TRUE")
                .replace(";", " ORDER BY shop_id");
        List<String> expected =
                schema.rows(whole).stream().map(row -> row.values().toString()).toList();
        if (System.getProperty("report.members") != null) {
            System.out.printf(
                    "%d orders. Report: %d ms, %s ranges, longest %s ms. Single query: %d ms.%n",
                    schema.count("SELECT COUNT(*) FROM orders"),
                    (between - start) / 1_000_000,
                    report.get("ranges"),
                    report.get("longestMillis"),
                    (System.nanoTime() - between) / 1_000_000);
        }

        assertThat(rows(report)).hasSize(250).isEqualTo(expected);
        assertThat(report.get("ranges").asLong()).isGreaterThan(1);
        assertThat(report.get("rows")
                        .valueStream()
                        .mapToLong(row -> row.get(2).asLong())
                        .sum())
                .isPositive();
    }

    @Test
    void byAColumnGroupsAsItsCollationDoesWhateverTheTablesKey(Installation it) throws IOException {
        Schema schema = it.customers(3_000).schema();
        schema.execute("UPDATE cust_info SET status = 1");
        schema.execute(
                "INSERT INTO cust_detail (cust_id, city) SELECT cust_id,"
                        + " CASE WHEN id <= 1000 THEN 'Oslo' WHEN id <= 2200 THEN 'OSLO' WHEN id <= 2900 THEN '北京' END FROM cust_info");
        it.expect().unjudged(Guarantee.RIGHT_VALUE, Guarantee.IDEMPOTENT);
        Operator operator = new Operator(it, it.start(Service.PRODUCER));
        String expected = "(?i)city +customers\\noslo +2200\\n北京 +700\\nNULL +100\\n";

        assertThat(operator.say("report", "--by", "city")).matches(expected);
        it.alter("ALTER TABLE cust_detail DROP COLUMN id");
        assertThat(operator.say("report", "--by", "city")).matches(expected);

        assertThat(operator.refusal("report", "--by", "city`; --")).contains("has no column");
        Path query = Files.writeString(
                it.newFile("query.sql"),
                "SELECT colour, COUNT(*) FROM cust_info WHERE id BETWEEN :from AND :to GROUP BY 1");
        assertThat(operator.refusal("report", "--query", query.toString())).contains("Unknown column 'colour'");
    }

    @Test
    void aQueryThatIsSlowEvenForAFewRowsIsStoppedOnTheServer(Installation it) throws IOException {
        it.customers(500).expect().pending("TRUE").unjudged(Guarantee.GENTLE);
        Path query = Files.writeString(
                it.newFile("query.sql"),
                "SELECT COUNT(*) FROM cust_info a, cust_info b, cust_info c, cust_info d, cust_info endless"
                        + " WHERE a.id BETWEEN :from AND :to AND a.id + b.id + c.id + d.id + endless.id = 0");

        Output output = new Operator(it, it.start(Service.PRODUCER)).run("report", "--query", query.toString());

        assertThat(output.exitCode()).isNotZero();
        assertThat(output.err()).contains("took a second even for a few rows");
        Patience.await()
                .until(() -> it.schema()
                                .count(
                                        "SELECT COUNT(*) FROM information_schema.PROCESSLIST WHERE USER = ? AND INFO LIKE '%endless%'",
                                        it.name())
                        == 0);
    }

    /** Members buy up to three times within the last 90 days, mostly at their own shop. */
    private static void fill(Schema schema) {
        for (long done = 0; done < MEMBERS; done += PER_STATEMENT) {
            schema.execute(
                    "INSERT INTO members (id) WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 499)"
                            + " SELECT ? + a.i * 500 + b.i + 1 AS id FROM n a, n b WHERE a.i * 500 + b.i < ? ORDER BY id",
                    done,
                    Math.min(PER_STATEMENT, MEMBERS - done));
            schema.execute(
                    "INSERT INTO orders (member_id, shop_id, ordered_at) SELECT id, 1 + (id + (CRC32(CONCAT(id, 's', i)) % 10 = 0)) % 250,"
                            + " NOW() - INTERVAL CRC32(MD5(CONCAT(id, 'd', i))) % 90 DAY"
                            + " FROM members, (SELECT 1 AS i UNION ALL SELECT 2 UNION ALL SELECT 3) n WHERE id > ? AND i <= CRC32(id) % 4",
                    done);
        }
        schema.execute("ANALYZE TABLE members, orders");
    }

    private static List<String> rows(JsonNode report) {
        return report.get("rows")
                .valueStream()
                .map(row -> row.valueStream().map(JsonNode::asString).toList().toString())
                .toList();
    }
}
