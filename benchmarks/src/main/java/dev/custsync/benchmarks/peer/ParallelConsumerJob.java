package dev.custsync.benchmarks.peer;

import io.confluent.parallelconsumer.ParallelConsumerOptions;
import io.confluent.parallelconsumer.ParallelConsumerOptions.ProcessingOrder;
import io.confluent.parallelconsumer.ParallelStreamProcessor;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/**
 * Confluent Parallel Consumer. A worker waits for Kafka to acknowledge its answer, so it takes {@code spare-threads} to
 * keep the API's slots full. A {@code buffer} of 0 leaves the library to size its own.
 */
final class ParallelConsumerJob {

    private static final int PARTITIONS = 6;

    private ParallelConsumerJob() {}

    static void run(Tuning tuning, KafkaPipeline pipeline, BlockingApi api) throws Exception {
        pipeline.start(PARTITIONS);
        ParallelStreamProcessor<byte[], byte[]> processor =
                ParallelStreamProcessor.createEosStreamProcessor(ParallelConsumerOptions.<byte[], byte[]>builder()
                        .consumer(new KafkaConsumer<>(
                                pipeline.consumer(KafkaPipeline.CALLS, ConsumerConfig.DEFAULT_MAX_POLL_RECORDS)))
                        .producer(pipeline.producer())
                        .ordering(tuning.get("unordered") == 0 ? ProcessingOrder.KEY : ProcessingOrder.UNORDERED)
                        .maxConcurrency(tuning.get("concurrency") + tuning.get("spare-threads"))
                        .messageBufferSize(tuning.get("buffer"))
                        .build());
        processor.subscribe(List.of(KafkaPipeline.CALLS));
        processor.pollAndProduce(context -> KafkaPipeline.answer(context.value(), api));
        pipeline.publishCalls(PARTITIONS);
    }
}
