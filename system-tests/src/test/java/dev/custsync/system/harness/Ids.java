package dev.custsync.system.harness;

import dev.custsync.sandbox.customers.SampleCustomer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Customer ids for tests. */
public final class Ids {

    private Ids() {}

    /** Those of the legacy rows with these keys. */
    public static List<String> of(long... keys) {
        return LongStream.of(keys).mapToObj(SampleCustomer::id).toList();
    }

    public static List<String> between(long firstKey, long lastKey) {
        return of(LongStream.rangeClosed(firstKey, lastKey).toArray());
    }

    /** Ids that no legacy row has. */
    public static String[] fresh(String prefix, int count) {
        return IntStream.rangeClosed(1, count).mapToObj(n -> prefix + "-" + n).toArray(String[]::new);
    }
}
