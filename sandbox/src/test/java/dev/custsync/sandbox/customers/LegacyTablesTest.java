package dev.custsync.sandbox.customers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.database.Schema;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LegacyTablesTest {
    private final Schema schema = Sandbox.database().newSchema();

    @Test
    void rowsAreNumberedWithoutGapsAndPendingInBothSpellings() {
        LegacyTables.create(schema, 1);
        LegacyTables.addCustomers(schema, 100_010);

        assertThat(schema.column("SELECT cust_id FROM cust_info ORDER BY id"))
                .isEqualTo(LongStream.rangeClosed(1, 100_011)
                        .mapToObj(SampleCustomer::id)
                        .toList());
        assertThat(schema.column("SELECT DISTINCT status FROM cust_info")).containsExactlyInAnyOrder("0", null);
    }

    @Test
    void idsGrowPastSevenDigits() {
        LegacyTables.create(schema).execute("INSERT INTO cust_info (id) VALUES (9999998)");
        LegacyTables.addCustomers(schema, 2);

        assertThat(schema.column("SELECT cust_id FROM cust_info WHERE id > 9999998 ORDER BY id"))
                .containsExactly(SampleCustomer.id(9_999_999), SampleCustomer.id(10_000_000))
                .containsExactly("C9999999", "C10000000");
    }

    @Test
    void loadingAgainAddsOnlyWhatIsMissing() {
        LegacyTables.create(schema, 30);
        LegacyTables.create(schema, 30);
        LegacyTables.create(schema, 35);
        LegacyTables.insert(schema, "it's 我", null);

        assertThat(schema.count("SELECT COUNT(*) FROM cust_info")).isEqualTo(37);
        assertThat(schema.column("SELECT cust_id FROM cust_info ORDER BY id")).endsWith("C0000035", "it's 我", null);
    }

    @Test
    void sampleDetailsAreVariedAndFitTheColumns() {
        List<SampleCustomer> customers = LongStream.rangeClosed(1, 10_000)
                .mapToObj(row -> SampleCustomer.of(SampleCustomer.id(row)))
                .toList();

        assertThat(customers)
                .allMatch(customer -> customer.name().length() <= 32)
                .allMatch(customer -> customer.tel().matches("1\\d{10}"))
                .allMatch(customer -> customer.age() >= 18 && customer.age() < 78)
                .anyMatch(customer -> customer.name().contains("😀"));
        assertThat(customers.stream().map(SampleCustomer::city).distinct())
                .containsExactlyInAnyOrderElementsOf(SampleCustomer.CITIES);
        assertThat(customers.stream().map(SampleCustomer::tel)).doesNotHaveDuplicates();
    }
}
