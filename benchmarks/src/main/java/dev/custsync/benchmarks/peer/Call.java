package dev.custsync.benchmarks.peer;

import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.customers.SampleCustomer;
import java.util.ArrayList;
import java.util.List;

/** The source rows that one call asks about. */
record Call(List<Long> keys, List<String> ids) {

    record Row(long key, String id) {}

    /** The API's items, in any order. */
    record Answer(Call call, List<SampleCustomer> customers) {}

    static Call of(List<Row> rows) {
        return new Call(
                rows.stream().map(Row::key).toList(), rows.stream().map(Row::id).toList());
    }

    static List<Call> covering(List<Row> rows) {
        List<Call> calls = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += SimulatedApi.MAX_IDS) {
            calls.add(of(rows.subList(from, Math.min(rows.size(), from + SimulatedApi.MAX_IDS))));
        }
        return calls;
    }
}
