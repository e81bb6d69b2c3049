package dev.custsync.benchmarks.peer;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.RecordMetadata;

/** Plain spring-kafka: as many partitions as calls in flight, and one blocking consumer for each. */
final class SpringKafkaJob {

    private SpringKafkaJob() {}

    static void run(Tuning tuning, KafkaPipeline pipeline, BlockingApi api) throws Exception {
        int partitions = tuning.get("concurrency");
        pipeline.start(partitions);
        Producer<byte[], byte[]> producer = pipeline.producer();
        pipeline.listen(KafkaPipeline.CALLS, partitions, ConsumerConfig.DEFAULT_MAX_POLL_RECORDS, records -> {
            List<Future<RecordMetadata>> sent = new ArrayList<>();
            records.forEach(record -> sent.add(producer.send(KafkaPipeline.answer(record.value(), api))));
            // The poll's offsets are committed on return, so its answers must be safe by then.
            sent.forEach(SpringKafkaJob::await);
        });
        pipeline.publishCalls(partitions);
    }

    private static void await(Future<RecordMetadata> sent) {
        try {
            sent.get();
        } catch (ExecutionException e) {
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
