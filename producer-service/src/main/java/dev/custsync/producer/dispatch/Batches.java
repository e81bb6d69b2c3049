package dev.custsync.producer.dispatch;

import dev.custsync.model.Messages;
import dev.custsync.model.Request;
import dev.custsync.model.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Cuts rows into request messages. */
final class Batches {

    /** Below the megabyte that Kafka accepts by default. */
    private static final int LARGEST_MESSAGE = 900_000;

    private Batches() {}

    /** Full batches, and at most one that is not, unless {@code source.extra} values make a message too large. */
    static List<byte[]> of(List<Row> rows, int batchSize, Function<List<Row>, Request> request) {
        List<byte[]> messages = new ArrayList<>();
        for (int from = 0; from < rows.size(); from += batchSize) {
            List<Row> batch = rows.subList(from, Math.min(rows.size(), from + batchSize));
            byte[] message = Messages.write(request.apply(batch));
            if (message.length <= LARGEST_MESSAGE || batch.size() == 1) {
                messages.add(message);
            } else {
                messages.addAll(of(batch, (batch.size() + 1) / 2, request));
            }
        }
        return messages;
    }
}
