package dev.custsync.producer.admin.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.scan.KeyRange;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangedQueryTest {

    private static final String RANGED = " FROM t WHERE t.id BETWEEN :from AND :to ";

    @Test
    void countsAndSumsAreAddedAndEveryOtherColumnIsAGroup() {
        RangedQuery query = RangedQuery.parse(
                "SELECT EXTRACT(YEAR FROM day), count(*), age DIV 10, SUM(a * b) AS `sum`, COUNT(DISTINCT t.id) n"
                        + RANGED);

        assertThat(query.summed()).containsExactly(false, true, false, true, true);
        assertThat(query.table()).isEqualTo("t");
        assertThat(query.sql(new KeyRange(BigInteger.valueOf(-6), BigInteger.TEN)))
                .containsPattern("BETWEEN +-5 +AND +10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"m.id", "id", "o.shop, o.member", "buyer", "1, 2"})
    void aSubqueryMayGroupByTheRangedKeyUnderAnyOfItsNames(String group) {
        RangedQuery query = RangedQuery.parse("SELECT n, COUNT(*) FROM (SELECT m.id AS buyer, o.shop, COUNT(*) n"
                + " FROM m JOIN o ON o.member = m.id WHERE m.id >= :from AND m.id <= :to GROUP BY " + group
                + ") g GROUP BY n");

        assertThat(query.table()).isEqualTo("m");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT AVG(a)" + RANGED,
                "SELECT MAX(a), COUNT(*)" + RANGED,
                "SELECT SUM(a) / COUNT(*)" + RANGED,
                "SELECT ROUND(SUM(a)), COUNT(*)" + RANGED,
                "SELECT COUNT(DISTINCT city)" + RANGED,
                "SELECT city" + RANGED,
                "SELECT *, COUNT(*)" + RANGED,
                "SELECT COUNT(*)" + RANGED + "LIMIT 3",
                "SELECT COUNT(*)" + RANGED + "HAVING COUNT(*) > 1",
                "SELECT COUNT(*) FROM t",
                "SELECT COUNT(*) FROM t WHERE id >= :from AND id < :to",
                "SELECT COUNT(*)" + RANGED + "FOR UPDATE",
                "SELECT COUNT(*) FROM (SELECT id" + RANGED + "LIMIT 3) few",
                "SELECT n, COUNT(*) FROM (SELECT member, COUNT(*) n" + RANGED + "GROUP BY member) split GROUP BY n",
                "DROP TABLE t",
                ""
            })
    void aQueryWhoseRangesWouldNotAddUpIsRefused(String sql) {
        assertThatThrownBy(() -> RangedQuery.parse(sql)).isInstanceOf(Refusal.class);
    }
}
