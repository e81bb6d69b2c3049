package dev.custsync.producer.admin.inspect;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailuresCsvTest {

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=A1",
                "+1",
                "-1",
                "@x",
                "\t=1",
                " =1\n",
                "007",
                "1234567890123456789",
                "1e5",
                "MAR1",
                "Sept-2",
                "true"
            })
    void whatASpreadsheetWouldInterpretIsMarkedAsText(String value) {
        assertThat(FailuresCsv.text(value)).isEqualTo("'" + value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "C0000001", "张三", "market-7", "the API has answered 500"})
    void plainTextStaysAsItIs(String value) {
        assertThat(FailuresCsv.text(value)).isEqualTo(value);
    }
}
