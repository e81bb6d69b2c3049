package dev.custsync.benchmarks.peer;

import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.customers.SampleCustomer;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** The ceiling: the peers' writes with no read and no call. With {@code mark=0} it writes only what a replay writes. */
public final class MySqlAlone {

    /** Comes before the time of the first write, which stands in for the first call. */
    public static final String STARTED = "Started at ";

    /** Comes before the time of the last write. */
    public static final String FINISHED = "Finished at ";

    private MySqlAlone() {}

    static void run(Tuning tuning, Tables tables) throws InterruptedException {
        long last = tables.highestKey();
        int size = tuning.get("chunk") * SimulatedApi.MAX_IDS;
        AtomicLong next = new AtomicLong(1);
        Runnable writer = () -> {
            for (long from = next.getAndAdd(size); from <= last; from = next.getAndAdd(size)) {
                List<Call.Answer> answers = madeUp(from, Math.min(last, from + size - 1));
                if (tuning.get("mark") == 0) {
                    tables.upsert(answers);
                } else {
                    tables.store(answers);
                }
            }
        };
        System.out.println(STARTED + Instant.now());
        List<Thread> writers = Stream.generate(() -> new Thread(writer))
                .limit(tuning.get("writers"))
                .toList();
        writers.forEach(Thread::start);
        for (Thread thread : writers) {
            thread.join();
        }
        System.out.println(FINISHED + Instant.now());
    }

    private static List<Call.Answer> madeUp(long first, long last) {
        List<Call.Row> rows = LongStream.rangeClosed(first, last)
                .mapToObj(key -> new Call.Row(key, SampleCustomer.id(key)))
                .toList();
        return Call.covering(rows).stream()
                .map(call -> new Call.Answer(
                        call, call.ids().stream().map(SampleCustomer::of).toList()))
                .toList();
    }
}
