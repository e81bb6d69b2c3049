package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.system.guarantee.Guarantee;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.SystemTest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A user's mistake ends {@code run} with exit code 2 and a short message that names the cause and the fix. */
@SystemTest
class MistakesTest {

    @ParameterizedTest
    @CsvSource({
        "custsync.api.url, , custsync.api.url",
        "spring.datasource.url, , spring.datasource.url",
        "custsync.api.batchsise, 5, batch-size",
        "custsync.api.max-rate, fast, custsync.api.max-rate",
        "custsync.capture.mode, magic, binlog",
        "spring.datasource.password, not-the-secret, spring.datasource.password",
        "custsync.source.where, nonsense = 1, custsync.source.where",
        "custsync.source.key, cust_id, custsync.source.key"
    })
    void aMissingOrWrongSetting(String setting, String value, String named, Installation it) {
        it.customers(0).set(setting, value);

        it.expect().unjudged(Guarantee.WITHIN_LIMITS);

        assertThat(refusal(it)).contains(named).doesNotContain("not-the-secret");
    }

    @Test
    void aMissingSettingsFile(Installation it) {
        Output output =
                Output.of(List.of("run", "--config", it.newFile("absent.yml").toString()));

        assertThat(refusal(output)).contains("no settings file", "--config");
    }

    @Test
    void anUnreachableDatabase(Installation it) {
        it.set("spring.datasource.url", it.schema().via(Loopback.freePort()).jdbcUrl());

        assertThat(refusal(it)).contains("Cannot reach the database", "spring.datasource.url");
    }

    @Test
    void tablesThatAreNotReady(Installation it) {
        LegacyTables.create(it.schema(), 10);

        assertThat(refusal(it)).contains("not ready", "custsync init --apply");
    }

    @Test
    void aKeyOfTwoColumns(Installation it) {
        it.customers(0).alter("ALTER TABLE cust_info DROP PRIMARY KEY, ADD PRIMARY KEY (id, input_time)");

        assertThat(refusal(it)).contains("integer");
    }

    @Test
    void aKeyOfText(Installation it) {
        it.customers(0).alter("ALTER TABLE cust_info MODIFY id VARCHAR(20) NOT NULL");

        assertThat(refusal(it)).contains("integer");
    }

    private static String refusal(Installation it) {
        String message = refusal(it.cli("run", "--until-done"));
        assertThat(it.api().record().calls()).isZero();
        return message;
    }

    private static String refusal(Output output) {
        assertThat(output.exitCode()).as(output.toString()).isEqualTo(2);
        assertThat(output.err()).doesNotContain("\tat ").hasSizeLessThan(700);
        return output.err();
    }
}
