package dev.custsync.producer.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.producer.scan.Candidate;
import dev.custsync.runtime.kafka.GroupOffsets;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class OnTheWayTest {

    private static final TopicPartition REQUESTS = new TopicPartition("requests", 0);
    private static final TopicPartition DETAILS = new TopicPartition("details", 0);

    private final OnTheWay onTheWay = new OnTheWay(100);

    @Test
    void aRowIsTakenUntilEnrichmentAndThenTheWriterHavePassedIt() {
        ship(200, 1, 2, 3);

        settle(0, 0, 0);
        assertThat(free(2, 3, 4)).containsExactly(4L);
        settle(1, 2, 3);
        assertThat(free(2, 3, 4)).containsExactly(4L);
        settle(1, 3, 50);
        assertThat(free(2, 3, 4)).containsExactly(2L, 3L, 4L);
        assertThat(onTheWay.rows()).isZero();
    }

    @Test
    void aRowThatIsWrittenWhileAReaderHoldsItAsPendingIsNotTakenAgain() {
        try (OnTheWay.View slowReader = onTheWay.open()) {
            ship(200, 1);
            settle(1, 1, 1);

            assertThat(onTheWay.claim(slowReader, 1, 300, rows(1), free -> free).taken())
                    .isEmpty();
        }
    }

    @Test
    void stampsNeverFallBelowWhatHasBeenDeclaredSettled() {
        assertThat(ship(5, 1).stamp).isEqualTo(100);
        assertThat(onTheWay.settledBefore()).isEqualTo(100);

        settle(1, 1, 1);

        assertThat(onTheWay.settledBefore()).isEqualTo(101);
        assertThat(ship(5, 2).stamp).isEqualTo(101);
    }

    @Test
    void unsignedKeysOnBothSidesOfTheSignBitStayApart() {
        List<Candidate> rows = Stream.of(-1, 0, 1)
                .map(step -> row(BigInteger.TWO.pow(63).add(BigInteger.valueOf(step))))
                .toList();
        try (OnTheWay.View view = onTheWay.open()) {
            onTheWay.claim(view, 1, 200, rows, free -> 2);

            assertThat(onTheWay.claim(view, 1, 200, rows, free -> free).taken()).containsExactly(rows.get(2));
        }
    }

    private Shipment ship(long clock, long... keys) {
        try (OnTheWay.View view = onTheWay.open()) {
            Shipment shipment =
                    onTheWay.claim(view, 1, clock, rows(keys), free -> free).shipment();
            onTheWay.published(shipment, Map.of(REQUESTS, 1L));
            return shipment;
        }
    }

    private void settle(long answered, long written, long outcomes) {
        onTheWay.settle(onTheWay.published(), offsets(REQUESTS, answered, 1), offsets(DETAILS, written, outcomes));
    }

    private List<Long> free(long... keys) {
        try (OnTheWay.View view = onTheWay.open()) {
            return onTheWay.claim(view, 1, 0, rows(keys), free -> 0).left().stream()
                    .map(row -> row.key().longValue())
                    .toList();
        }
    }

    private static GroupOffsets offsets(TopicPartition partition, long next, long end) {
        return new GroupOffsets(Map.of(partition, new GroupOffsets.Position(next, new BitSet(), end)));
    }

    private static List<Candidate> rows(long... keys) {
        return LongStream.of(keys).mapToObj(key -> row(BigInteger.valueOf(key))).toList();
    }

    private static Candidate row(BigInteger key) {
        return new Candidate(key, "C" + key, Map.of(), Candidate.Held.NO);
    }
}
