package dev.custsync.producer.admin.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.producer.admin.web.Refusal;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UserSqlTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "input_time >= '2026-01-01' AND input_time < NOW() - INTERVAL 1 DAY",
                "cust_id LIKE 'a\\_%' OR remark IN ('it''s', \"x; FOR UPDATE -- \", '处理成功')",
                "EXISTS (SELECT 1 FROM vip v WHERE v.id = cust_info.id AND `lock` <> 0x1F)",
                "城市 = '北京' AND doc->>'$.a' = 1.5e3"
            })
    void aConditionThatOnlyReadsIsKeptAsItIs(String condition) {
        assertThat(UserSql.condition(condition)).isEqualTo(condition);
    }

    @Test
    void commentsALeadingWhereAndAClosingSemicolonAreDropped() {
        assertThat(UserSql.condition("\uFEFFWHERE a = 1 -- ) it's\r\n AND/* ( */b = 2; # done"))
                .isEqualTo("a = 1 AND b = 2");
        assertThat(UserSql.condition("a = 1--/**/1")).isEqualTo("a = 1- - 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-- nothing",
                "1) OR (1",
                "(1",
                "1; DROP TABLE t",
                "a = 'open",
                "a = 'x\\') OR (1 -- '",
                "a = ‘x’",
                "1 /*! ) OR (1 */",
                "1 /*M! ) OR (1 */",
                "1 /*+ hint */",
                "1 /* open",
                "id IN (SELECT id FROM t FOR UPDATE)",
                "id IN (SELECT id FROM t for/**/share)",
                "id IN (SELECT id FROM t LOCK IN SHARE MODE)",
                "(SELECT 1 INTO OUTFILE 'x')",
                "(SELECT 1.0INTO OUTFILE 'x')",
                "(SELECT \\NINTO OUTFILE 'x')",
                "SLEEP(1)",
                "sleep /**/ (1)",
                "`sleep`(1)",
                "GET_LOCK('a', 0)",
                "BENCHMARK(9, 1)",
                "LOAD_FILE('x')",
                "own_function(id)",
                "db.sum(id)",
                "db.1e1(id)",
                "(@a := 1)",
                "{fn now()}",
                "id = ?",
                "id = :from"
            })
    void whatCouldWriteLockWaitOrLeaveItsParenthesesIsRefused(String condition) {
        assertThatThrownBy(() -> UserSql.condition(condition)).isInstanceOf(Refusal.class);
    }

    @Test
    void sqlThatIsTooLongOrTooDeepIsRefused() {
        assertThatThrownBy(() -> UserSql.condition("1 OR ".repeat(4_000) + "1")).hasMessageContaining("longer than");
        assertThatThrownBy(() -> UserSql.condition("(".repeat(51) + "1" + ")".repeat(51)))
                .hasMessageContaining("deep");
    }

    @Property(seed = "1", tries = 5_000)
    void whatIsSentSplitsIntoTheTokensThatWereChecked(@ForAll("scraps") String sql) {
        List<Token> checked;
        try {
            checked = UserSql.checked(sql);
        } catch (Refusal refused) {
            return;
        }
        assertThat(Lexer.tokens(UserSql.text(checked, name -> name)))
                .map(Token::text)
                .isEqualTo(checked.stream().map(Token::text).toList());
    }

    @Provide
    Arbitrary<String> scraps() {
        return Arbitraries.of(
                        "a", "1", ".", "-", "--", "/", "*", "/**/", "#", "\n", " ", "'", "''", "`", "\\", "(", ")")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }
}
