package dev.custsync.enrichment.gate;

import dev.custsync.enrichment.inquiry.Job;
import dev.custsync.enrichment.inquiry.Verdict;
import dev.custsync.model.Detail;
import dev.custsync.model.Miss;
import dev.custsync.model.ReplicaState;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.kafka.Topics;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Publishes outcomes until Kafka has them: they are paid for. */
public final class OutcomePublisher {

    private final Producer<byte[], byte[]> producer;
    private final Topics topics;
    private final Trouble trouble = new Trouble("Publishing answers");
    private final Queue<Verdict> unsent = new ConcurrentLinkedQueue<>();

    public OutcomePublisher(Producer<byte[], byte[]> producer, Topics topics) {
        this.producer = producer;
        this.topics = topics;
    }

    /** The verdict must count towards its lane's being busy already. */
    void publish(Verdict verdict) {
        try {
            var unused = producer.send(topics.recordOf(verdict.outcome()), (stored, failure) -> sent(verdict, failure));
        } catch (RuntimeException e) {
            sent(verdict, e);
        }
    }

    /** While there are any, buying more would only fill the memory. */
    boolean hasUnsent() {
        return !unsent.isEmpty();
    }

    ReplicaState.@Nullable Wait trouble() {
        return trouble.current();
    }

    /** Each attempt may block for seconds, so this gives up its turn at the first that fails. */
    void resend() {
        for (int left = unsent.size(); left > 0 && unsent.size() <= left; left--) {
            publish(unsent.remove());
        }
        if (unsent.isEmpty()) {
            trouble.over();
        }
    }

    private void sent(Verdict verdict, @Nullable Exception failure) {
        Job job = verdict.job();
        if (failure == null) {
            job.settleRow();
            job.lane().addBusy(-1);
        } else if (failure instanceof RecordTooLargeException && verdict.outcome() instanceof Detail detail) {
            String reason = "the API's item is larger than a Kafka message may be";
            unsent.add(new Verdict(job, new Miss(detail.key(), detail.id(), detail.at(), Miss.Kind.FAILED, reason)));
        } else {
            trouble.failed(failure);
            unsent.add(verdict);
        }
    }
}
