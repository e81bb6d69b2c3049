package dev.custsync.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.SystemTest;
import org.junit.jupiter.api.Test;

@SystemTest
class BackfillTest {

    @Test
    void legacyRowsEndWithTheRightValuesEachAskedOnceInFullBatches(Installation it) {
        it.customers(20_000).set("custsync.parallelism", null);
        assertThat(it.count("status IS NULL")).isPositive();

        it.start();
        it.awaitDone();

        assertThat(it.api().record().calls()).isEqualTo(2_000);
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail WHERE LOCATE(BINARY ?, BINARY name) > 0", "😀"))
                .isPositive();
    }
}
