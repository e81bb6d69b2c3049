package dev.custsync.writer.store;

import static dev.custsync.writer.Outcomes.AT;
import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.miss;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.sample;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Miss;
import dev.custsync.model.Outcome;
import dev.custsync.sandbox.customers.LegacyTables;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StatusTest extends OnLegacyTables {

    @Test
    void outcomesInAnyOrderAndAnyGroupingEndTheSame() {
        StoreRig writer = writer(40);
        List<Outcome> outcomes = new ArrayList<>();
        for (int key = 1; key <= 40; key++) {
            outcomes.add(miss(key, Miss.Kind.FAILED, "the API answered 500"));
            if (key > 10) {
                outcomes.add(miss(key, Miss.Kind.NOT_FOUND, "unknown"));
            }
            if (key > 20) {
                outcomes.add(sample(key));
                outcomes.add(detail(key, sample(key).id(), AT - 1, "{\"city\": \"older\"}"));
            }
        }
        outcomes.addAll(List.copyOf(outcomes));
        Collections.shuffle(outcomes, new Random(1));

        new Pieces(30, Long.MAX_VALUE).of(outcomes, outcome -> 1).forEach(writer.store::store);

        assertThat(statuses(schema)).isEqualTo("3".repeat(10) + "2".repeat(10) + "1".repeat(20));
        assertThat(rightRows(schema)).isEqualTo(20);
        assertThat(schema.column("SELECT CONCAT(kind, ' ', COUNT(*)) FROM custsync_misses GROUP BY kind"))
                .containsExactlyInAnyOrder("FAILED 10", "NOT_FOUND 10");
        assertThat(schema.column("SELECT DISTINCT CAST(requested_at AS CHAR) FROM cust_detail"))
                .containsExactly("2024-05-06 07:08:09.123456");
    }

    @Test
    void rowsThatAreDeletedChangedOutOfScopeOrInAStatusOfTheUsersAreLeftAlone() {
        StoreRig writer =
                writer(5, Map.of("source.where", "COALESCE(remark, '') NOT LIKE '%?#{x}$' '{y}%' -- why? it's so"));
        schema.execute("DELETE FROM cust_info WHERE id = 1");
        schema.execute("UPDATE cust_info SET cust_id = 'c0000002' WHERE id = 2");
        schema.execute("UPDATE cust_info SET remark = ? WHERE id = 3", "a?#{x}${y}");
        schema.execute("UPDATE cust_info SET status = 9 WHERE id = 4");

        writer.store.store(samples(1, 5));

        assertThat(statuses(schema)).isEqualTo("0091");
        assertThat(schema.column("SELECT cust_id FROM cust_detail")).containsExactly("C0000005");
        assertThat(held()).isZero();
    }

    @Test
    void namesStatusesAndIdTypesAreTheUsersOwn() {
        schema.execute("CREATE TABLE `客户#{a}` (`key` BIGINT UNSIGNED PRIMARY KEY, `编号?` BIGINT, `order` INT,"
                + " `备注` VARCHAR(9))");
        schema.execute("INSERT INTO `客户#{a}` VALUES (18446744073709551615, 9007199254740993, NULL, NULL),"
                + " (1, 9007199254740992, 0, NULL)");
        schema.execute("CREATE TABLE `select` (`from` BIGINT PRIMARY KEY, `城市` VARCHAR(9))");
        StoreRig writer = writer(
                0,
                Map.of(
                        "source.table", "客户#{a}",
                        "source.key", "key",
                        "source.id", "编号?",
                        "source.status", "order",
                        "source.remark", "备注",
                        "source.done-remark", "处理成功",
                        "source.statuses.done", -5,
                        "target.table", "select",
                        "target.id", "from",
                        "target.columns[城市]", "/city"));
        Detail detail = new Detail(
                new BigInteger("18446744073709551615"),
                "9007199254740993",
                AT,
                Messages.JSON.readTree("{\"city\": \"北京\"}"));

        writer.store(detail, new Miss(BigInteger.ONE, "9007199254740992", AT, Miss.Kind.NOT_FOUND, "unknown"));
        writer.store(detail);

        assertThat(schema.column("SELECT CONCAT(`order`, `备注`) FROM `客户#{a}` ORDER BY `key`"))
                .containsExactly("2unknown", "-5处理成功");
        assertThat(schema.column("SELECT CONCAT(`from`, `城市`) FROM `select`")).containsExactly("9007199254740993北京");
    }

    @Test
    void idsThatTheCollationMergesNeverGetEachOthersDetails() {
        schema.execute("ALTER TABLE cust_detail MODIFY cust_id VARCHAR(32) COLLATE utf8mb4_general_ci NOT NULL");
        LegacyTables.insert(schema, "aB1", "Ab1", "7", "7 ", "other");
        StoreRig writer = writer(0);

        writer.store(named(1, "aB1"), named(2, "Ab1"), named(3, "7"));
        writer.store(named(4, "7 "), named(5, "other"));

        assertThat(statuses(schema)).isEqualTo("13131");
        assertThat(schema.column("SELECT CONCAT(cust_id, '=', name) FROM cust_detail"))
                .containsExactlyInAnyOrder("aB1=aB1", "7=7", "other=other");
        assertThat(reasons())
                .hasSize(2)
                .containsOnly("column cust_id: utf8mb4_general_ci takes the id for another customer's");
    }

    @Test
    void twoRowsWithOneIdShareOneDetailRow() {
        LegacyTables.insert(schema, "twin", "twin", "twin");
        StoreRig writer = writer(0);

        writer.store(named(1, "twin"), named(2, "twin"));
        writer.store(detail(3, "twin", AT - 1, "{\"name\": \"older\"}"));

        assertThat(statuses(schema)).isEqualTo("111");
        assertThat(schema.column("SELECT name FROM cust_detail")).containsExactly("twin");
    }

    @Test
    void aRowWithoutAUsableIdFailsWithTheReason() {
        LegacyTables.insert(schema, null, " ", "a,b");

        writer(0)
                .store(
                        new Miss(BigInteger.ONE, null, AT, Miss.Kind.FAILED, "no id"),
                        new Miss(BigInteger.TWO, " ", AT, Miss.Kind.FAILED, "blank"),
                        new Miss(BigInteger.valueOf(3), "a,b", AT, Miss.Kind.FAILED, "separator"));

        assertThat(statuses(schema)).isEqualTo("333");
        assertThat(reasons()).containsExactly("no id", "blank", "separator");
    }

    @Test
    void aReasonThatTheRemarkCannotHoldStillMarksTheRow() {
        schema.execute("ALTER TABLE cust_info MODIFY remark VARCHAR(8) CHARACTER SET utf8mb3");

        writer(1).store(miss(1, Miss.Kind.FAILED, "坏😀" + "x".repeat(600)));

        assertThat(schema.column("SELECT CONCAT(status, remark) FROM cust_info"))
                .containsExactly("3坏?xxxxxx");
        assertThat(reasons()).containsExactly("坏😀" + "x".repeat(498));
    }

    @Test
    void aRefreshThatMissesOrDoesNotFitLeavesTheRowDone() {
        StoreRig writer = writer(2);
        writer.store.store(samples(1, 2));

        writer.store(miss(1, Miss.Kind.NOT_FOUND, "gone"), detail(2, "C0000002", AT + 1, "{\"age\": \"old\"}"));

        assertThat(rightRows(schema)).isEqualTo(2);
        assertThat(reasons()).isEmpty();
        assertThat(schema.column("SELECT remark FROM cust_info")).containsOnly("done");
    }

    @Test
    void aFailedMarkLeavesNoDetails() {
        StoreRig writer = writer(3);
        schema.execute("CREATE TRIGGER veto BEFORE UPDATE ON cust_info FOR EACH ROW"
                + " IF NEW.id = 2 THEN SIGNAL SQLSTATE '45000'; END IF");

        writer.store.store(samples(1, 3));
        assertThat(statuses(schema)).isEqualTo("101");
        assertThat(schema.count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(2);

        schema.execute("DROP TRIGGER veto");
        writer.storeDue();
        assertThat(rightRows(schema)).isEqualTo(3);
    }

    @Test
    void anItemWithNoneOfThePointersFailsOnlyOnceOthersHaveThem() {
        StoreRig writer = writer(2);

        writer.store(detail(1, "{\"custId\": \"C0000001\"}"));
        assertThat(statuses(schema)).isEqualTo("00");
        assertThat(writer.fitness.unmatched()).isNotNull();

        writer.store(sample(2));
        writer.storeDue();
        assertThat(statuses(schema)).isEqualTo("31");
        assertThat(writer.fitness.unmatched()).isNull();
    }

    @Test
    void aBareItemThatComesFirstAfterARestartFailsWhereThePointersHaveWorkedBefore() {
        StoreRig before = writer(2);
        schema.execute(
                "INSERT INTO custsync_state (name, first_key, captured_key, floor_key) VALUES ('custsync', 0, 0, 0)");
        before.store(sample(1));

        writer(0).store(detail(2, "{\"custId\": \"C0000002\"}"));

        assertThat(statuses(schema)).isEqualTo("13");
    }

    @Test
    void aTriggersOwnErrorNumberCostsOneCustomer() {
        StoreRig writer = writer(3);
        schema.execute("CREATE TRIGGER picky BEFORE INSERT ON cust_detail FOR EACH ROW"
                + " IF NEW.cust_id = 'C0000002' THEN SIGNAL SQLSTATE '45000' SET MYSQL_ERRNO = 30001; END IF");

        writer.store.store(samples(1, 3));

        assertThat(statuses(schema)).isEqualTo("131");
    }

    private static Detail named(long key, String id) {
        return detail(key, id, AT, "{\"name\": \"" + id + "\"}");
    }
}
