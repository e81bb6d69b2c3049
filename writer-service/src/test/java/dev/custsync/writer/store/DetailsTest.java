package dev.custsync.writer.store;

import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.sample;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DetailsTest extends OnLegacyTables {

    @Test
    void rewritingDoesNotMoveACounterThatIsNearlyUsedUp() {
        schema.execute("ALTER TABLE cust_detail AUTO_INCREMENT = 2147483500");
        StoreRig writer = writer(101);
        writer.store.store(samples(1, 100));

        writer.store.replay(samples(1, 100));
        writer.store.store(samples(1, 101));

        assertThat(schema.count("SELECT MAX(id) FROM cust_detail")).isEqualTo(2147483600L);
        assertThat(rightRows(schema)).isEqualTo(101);
    }

    @Test
    void aCounterThatIsUsedUpBlamesNoOne() {
        StoreRig writer = writer(1);
        schema.execute("INSERT INTO cust_detail (id, cust_id) VALUES (2147483647, 'last')");

        assertThatThrownBy(() -> writer.store(sample(1))).isInstanceOf(RuntimeException.class);
        assertThat(statuses(schema)).isEqualTo("0");

        schema.execute("ALTER TABLE cust_detail MODIFY id BIGINT NOT NULL AUTO_INCREMENT");
        writer.store(sample(1));
        assertThat(rightRows(schema)).isEqualTo(1);
    }

    @Test
    void theTimesAreRightWithoutDefaults() {
        schema.execute("ALTER TABLE cust_detail MODIFY input_time DATETIME NOT NULL, MODIFY update_time DATETIME NULL");
        StoreRig writer = writer(2);
        String recent = "SELECT CONCAT(input_time > NOW() - INTERVAL 1 HOUR AND input_time <= NOW(),"
                + " update_time > NOW() - INTERVAL 1 HOUR AND update_time <= NOW()) FROM cust_detail ORDER BY cust_id";
        writer.store.store(samples(1, 2));
        assertThat(schema.column(recent)).containsExactly("11", "11");
        schema.execute("UPDATE cust_detail SET input_time = '2020-01-01', update_time = '2020-01-01'");

        writer.store(sample(1), detail(2, "{\"age\": 1}"));

        assertThat(schema.column(recent)).containsExactly("00", "01");
    }

    @Test
    void everyTypeReadsBackAsItWasSent() {
        String[][] columns = {
            {"VARCHAR(40)", "\"it's \\\\ \\\"q\\\" ? 😀 \"", "it's \\ \"q\" ? 😀 "},
            {"VARCHAR(2) CHARACTER SET gbk", "\"北京\"", "北京"},
            {"VARCHAR(6) CHARACTER SET latin1", "\"Zoë €\"", "Zoë €"},
            {"TEXT", "0.00000010", "0.00000010"},
            {"BIGINT UNSIGNED", "\"18446744073709551615\"", "18446744073709551615"},
            {"DECIMAL(30,10)", "12345678901234567890.0000000001", "12345678901234567890.0000000001"},
            {"DECIMAL(12,10)", "1e-10", "0.0000000001"},
            {"DOUBLE", "0.30000000000000004", "0.30000000000000004"},
            {"FLOAT", "39.9042", "39.9042"},
            {"BOOLEAN", "\"是\"", "1"},
            {"ENUM('2','1','it''s')", "1", "1"},
            {"SET('a','b')", "[\"a\", \"b\"]", "a,b"},
            {"JSON", "\"text\"", "\"text\""},
            {"JSON", "[18446744073709551615]", "[18446744073709551615]"},
            {"DATE", "\"2024年2月29日\"", "2024-02-29"},
            {"TIME(1)", "\"7:05:09.5\"", "07:05:09.5"},
            {"YEAR", "\"2024\"", "2024"},
            {"DATETIME(3)", "\"2024-03-01T07:00:00.120+08:00\"", "2024-02-29 23:00:00.120"}
        };
        Map<String, String> settings = new HashMap<>();
        List<String> definitions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (int i = 0; i < columns.length; i++) {
            definitions.add("ADD c" + i + " " + columns[i][0]);
            settings.put("target.columns.c" + i, "/nested/" + i);
            values.add(columns[i][1]);
        }
        schema.execute("ALTER TABLE cust_detail " + String.join(", ", definitions));

        writer(1, settings).store(detail(1, "{\"nested\": " + values + "}"));

        assertThat(reasons()).isEmpty();
        for (int i = 0; i < columns.length; i++) {
            assertThat(schema.column("SELECT CAST(c" + i + " AS CHAR) FROM cust_detail"))
                    .as(columns[i][0])
                    .containsExactly(columns[i][2]);
        }
    }

    @Test
    void whatOnlyTheServerRefusesCostsOneCustomerAndIsNotQuoted() {
        schema.execute("ALTER TABLE cust_detail ADD CONSTRAINT adult CHECK (age >= 18),"
                + " MODIFY city VARCHAR(32) CHARACTER SET greek");

        writer(4)
                .store(
                        detail(1, "{\"age\": 18}"),
                        detail(2, "{\"age\": 17}"),
                        detail(3, "{\"city\": \"北京\"}"),
                        detail(4, "{\"city\": \"Αθήνα\"}"));

        assertThat(statuses(schema)).isEqualTo("1331");
        assertThat(reasons().get(0)).matches("constraint adult: refused by the database with error \\d+");
        assertThat(reasons().get(1)).isEqualTo("column city: refused by the database with error 1366");
    }

    @Test
    void aDroppedColumnBlamesNoOneAndAWidenedOneIsNoticedAtOnce() {
        StoreRig writer = writer(1);
        schema.execute("ALTER TABLE cust_detail DROP name");
        assertThatThrownBy(() -> writer.store(sample(1))).hasMessageContaining("name");
        assertThat(statuses(schema)).isEqualTo("0");

        schema.execute("ALTER TABLE cust_detail ADD name TEXT");
        writer.store(detail(1, "{\"name\": \"" + "n".repeat(100) + "\"}"));
        assertThat(statuses(schema)).isEqualTo("1");
    }
}
