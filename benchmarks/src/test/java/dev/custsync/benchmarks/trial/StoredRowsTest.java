package dev.custsync.benchmarks.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoredRowsTest {

    private static final int ROWS = 20;

    @AutoClose
    private static final LocalDatabase DATABASE = LocalDatabase.start();

    private final Schema schema = LegacyTables.create(DATABASE.newSchema(), ROWS);

    @BeforeEach
    void finishAllRows() {
        for (int key = 1; key <= ROWS; key++) {
            SampleCustomer customer = SampleCustomer.of(SampleCustomer.id(key));
            schema.execute(
                    "INSERT INTO cust_detail (cust_id, city, name, tel, age) VALUES (?, ?, ?, ?, ?)",
                    customer.custId(),
                    customer.city(),
                    customer.name(),
                    customer.tel(),
                    customer.age());
        }
        schema.execute("UPDATE cust_info SET status = 1, remark = ?", Contender.REMARK);
    }

    @Test
    void acceptsFinishedTablesButNotFewerRowsThanWereClaimed() {
        assertThatCode(() -> StoredRows.check(schema, ROWS)).doesNotThrowAnyException();
        assertThatIllegalStateException().isThrownBy(() -> StoredRows.check(schema, ROWS + 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE cust_detail SET age = age + 1 WHERE id = 7",
                "DELETE FROM cust_detail WHERE id = 7",
                "INSERT INTO cust_detail (cust_id, city, name, tel, age) SELECT cust_id, city, name, tel, age FROM cust_detail LIMIT 1",
                "UPDATE cust_info SET remark = NULL WHERE id = 7",
                "UPDATE cust_info SET status = 3 WHERE id = 7"
            })
    void findsOneWrongRow(String damage) {
        schema.execute(damage);
        assertThatIllegalStateException().isThrownBy(() -> StoredRows.check(schema, 0));
    }

    @Test
    void theClockRunsUntilTheLastRowIsMarkedWhereverItIs() {
        schema.execute("UPDATE cust_info SET status = NULL WHERE id IN (1, ?)", ROWS);
        try (Progress progress = new Progress(schema, ROWS)) {
            assertThat(progress.finished()).isEmpty();
            schema.execute("UPDATE cust_info SET status = 1 WHERE id = 1");
            assertThat(progress.finished()).isEmpty();
            assertThat(progress.count().marked()).isEqualTo(ROWS - 1);
            schema.execute("UPDATE cust_info SET status = 1");
            assertThat(progress.finished()).isPresent();
        }
    }
}
