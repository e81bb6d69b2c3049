package dev.custsync.producer.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.Messages;
import dev.custsync.model.Request;
import dev.custsync.model.Row;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BatchesTest {

    @Property(seed = "1", tries = 100)
    void everyBatchButTheLastIsFull(
            @ForAll @IntRange(max = 300) int count, @ForAll @IntRange(min = 1, max = 50) int size) throws Exception {
        List<Row> rows = rows(count, Map.of());

        List<List<Row>> batches = batches(rows, size);

        assertThat(batches).hasSize((count + size - 1) / size).allMatch(batch -> batch.size() <= size);
        assertThat(batches.stream().flatMap(List::stream)).containsExactlyElementsOf(rows);
    }

    @Test
    void largeExtraColumnsMakeSmallerBatchesAndNoMessageThatKafkaRefuses() throws Exception {
        List<Row> rows = rows(40, Map.of("note", "客".repeat(50_000)));

        assertThat(batches(rows, 40).stream().flatMap(List::stream)).containsExactlyElementsOf(rows);
    }

    private static List<List<Row>> batches(List<Row> rows, int size) throws Exception {
        List<List<Row>> batches = new ArrayList<>();
        for (byte[] message : Batches.of(rows, size, batch -> new Request(1, 1, batch, List.of()))) {
            assertThat(message.length).isLessThan(1_000_000);
            batches.add(Messages.read(message, Request.class).rows());
        }
        return batches;
    }

    private static List<Row> rows(int count, Map<String, String> extra) {
        return IntStream.range(0, count)
                .mapToObj(key -> new Row(BigInteger.valueOf(key), "C" + key, extra))
                .toList();
    }
}
