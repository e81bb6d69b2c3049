package dev.custsync.enrichment.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.FinishedOffsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.junit.jupiter.api.Test;

class OffsetWindowTest {

    private static final int RECORDS = 300;

    @Property(seed = "1", tries = 300)
    void throughAnyHandoversEveryRecordIsFinishedExactlyOnce(@ForAll Random random) {
        List<Long> finished = new ArrayList<>();
        OffsetAndMetadata commit = new OffsetAndMetadata(0);
        while (commit.offset() < RECORDS) {
            OffsetWindow window = new OffsetWindow();
            window.inherit(commit);
            List<Long> open = new ArrayList<>();
            long end = Math.min(RECORDS, commit.offset() + random.nextInt(120));
            LongStream.range(commit.offset(), end).filter(window::read).forEach(open::add);
            Collections.shuffle(open, random);
            for (long offset : open.subList(0, random.nextInt(open.size() + 1))) {
                window.finish(offset);
                finished.add(offset);
            }
            commit = window.checkpoint().orElse(commit);
        }

        assertThat(finished.stream().sorted())
                .containsExactlyElementsOf(LongStream.range(0, RECORDS).boxed().toList());
    }

    @Test
    void oneSlowCallFillsTheWindowBeforeTheMetadataCanOverflow() {
        OffsetWindow window = new OffsetWindow();
        window.read(0);
        long offset = 1;
        for (; !window.isFull(); offset++) {
            window.read(offset);
            window.finish(offset);
        }

        OffsetAndMetadata commit = window.checkpoint().orElseThrow();
        assertThat(commit.offset()).isZero();
        assertThat(commit.metadata()).hasSizeLessThan(4096);
        assertThat(FinishedOffsets.read(commit.metadata()).cardinality()).isEqualTo(offset - 1);

        window.finish(0);
        assertThat(window.isFull()).isFalse();
        assertThat(window.checkpoint()).contains(new OffsetAndMetadata(offset));
    }

    @Test
    void whatWasFinishedInAnEarlierLogIsNotSkippedInANewOne() {
        BitSet finished = new BitSet();
        finished.set(1);
        OffsetWindow window = new OffsetWindow();
        window.inherit(new OffsetAndMetadata(5, FinishedOffsets.write(finished)));

        assertThat(LongStream.range(0, 10).filter(window::read)).hasSize(10);
    }
}
