package dev.custsync.producer.dispatch;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one publication, from their claim until the writer has dealt with them. {@link OnTheWay} guards it.
 *
 * <p>Keys are kept as their low 64 bits, which tell apart all values of any one integer type.
 */
final class Shipment {

    /** The run of a shipment that an earlier leader made: it may belong to any. */
    static final long ANY_RUN = -1;

    final long run;
    final long stamp;
    private final long[] keys;

    /** For each request partition, the offset just above its last request. Null until Kafka has them all. */
    @Nullable
    Map<TopicPartition, Long> requestEnds;

    /** The ends of the outcome topics at a moment when every request was finished. */
    @Nullable
    Map<TopicPartition, Long> outcomeEnds;

    Shipment(long run, long stamp, LongStream keys) {
        this.run = run;
        this.stamp = stamp;
        this.keys = keys.sorted().toArray();
    }

    int size() {
        return keys.length;
    }

    boolean overlaps(long lowest, long highest) {
        return keys.length > 0 && keys[0] <= highest && keys[keys.length - 1] >= lowest;
    }

    boolean contains(long key) {
        return Arrays.binarySearch(keys, key) >= 0;
    }
}
