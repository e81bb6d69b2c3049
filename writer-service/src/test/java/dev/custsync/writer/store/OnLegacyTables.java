package dev.custsync.writer.store;

import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

/** For tests that each start with the legacy tables, empty. */
abstract class OnLegacyTables {

    final Schema schema = LegacyTables.create(Sandbox.database().newSchema());
    private final List<StoreRig> rigs = new ArrayList<>();

    StoreRig writer(int customers) {
        return writer(customers, Map.of("source.remark", "remark"));
    }

    StoreRig writer(int customers, Map<String, ?> settings) {
        LegacyTables.addCustomers(schema, customers);
        rigs.add(new StoreRig(schema, settings));
        return rigs.get(rigs.size() - 1);
    }

    List<String> reasons() {
        return schema.column("SELECT reason FROM custsync_misses ORDER BY row_key");
    }

    long held() {
        return schema.count("SELECT COUNT(*) FROM custsync_held");
    }

    @AfterEach
    void closeWriters() {
        rigs.forEach(StoreRig::close);
    }
}
