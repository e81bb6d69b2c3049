package dev.custsync.writer;

import dev.custsync.model.Detail;
import dev.custsync.model.Messages;
import dev.custsync.model.Miss;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.Schema;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;

/** Outcomes for tests, and what they should leave in the legacy tables. */
public final class Outcomes {

    /** 2024-05-06 07:08:09.123456 UTC. */
    public static final long AT = 1_714_979_289_123_456L;

    private Outcomes() {}

    public static Detail detail(long key, String id, long at, String json) {
        return new Detail(BigInteger.valueOf(key), id, at, Messages.JSON.readTree(json));
    }

    public static Detail detail(long key, String json) {
        return detail(key, SampleCustomer.id(key), AT, json);
    }

    public static Detail sample(long key) {
        String id = SampleCustomer.id(key);
        return new Detail(BigInteger.valueOf(key), id, AT, Messages.JSON.valueToTree(SampleCustomer.of(id)));
    }

    public static List<Detail> samples(long first, long last) {
        return LongStream.rangeClosed(first, last).mapToObj(Outcomes::sample).toList();
    }

    public static Miss miss(long key, Miss.Kind kind, String reason) {
        return new Miss(BigInteger.valueOf(key), SampleCustomer.id(key), AT, kind, reason);
    }

    /** The status of each row in key order, with 0 for NULL. */
    public static String statuses(Schema schema) {
        return String.join("", schema.column("SELECT COALESCE(status, 0) FROM cust_info ORDER BY id"));
    }

    /** The done rows whose stored details are exactly the sample customer's. */
    public static long rightRows(Schema schema) {
        return schema.rows("SELECT d.* FROM cust_info i JOIN cust_detail d USING (cust_id) WHERE status = 1").stream()
                .filter(row -> new SampleCustomer(
                                (String) row.get("cust_id"),
                                (String) row.get("city"),
                                (String) row.get("name"),
                                (String) row.get("tel"),
                                (Integer) row.get("age"))
                        .equals(SampleCustomer.of((String) row.get("cust_id"))))
                .count();
    }
}
