package dev.custsync.benchmarks.peer;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;

/** The usual hand-written job: offset pages, a semaphore before a thread pool, and a transaction per call. */
final class ThreadPoolJob {

    private ThreadPoolJob() {}

    static void run(Tuning tuning, Tables tables, BlockingApi api) throws InterruptedException {
        // Threads beyond the API's slots keep those full while others write.
        int threads = tuning.get("concurrency") + tuning.get("connections");
        Executor pool = Executors.newFixedThreadPool(threads);
        Semaphore room = new Semaphore(2 * threads);
        int size = tuning.get("page");
        for (long offset = 0; ; offset += size) {
            // Paging over pending rows only would skip some, as the job shrinks that set. The key is paged alone first.
            List<Call.Row> page = tables.jdbc.query(
                    "SELECT id, cust_id FROM cust_info JOIN (SELECT id FROM cust_info ORDER BY id LIMIT ? OFFSET ?) page"
                            + " USING (id) WHERE " + Tables.PENDING,
                    Tables.ROW,
                    size,
                    offset);
            if (page.isEmpty()) {
                return;
            }
            for (Call call : Call.covering(page)) {
                room.acquire();
                pool.execute(() -> {
                    tables.store(List.of(api.ask(call)));
                    room.release();
                });
            }
        }
    }
}
