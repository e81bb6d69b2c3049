package dev.custsync.benchmarks.peer;

import dev.custsync.broker.QuietLogs;
import java.nio.file.Path;
import java.util.Properties;
import java.util.concurrent.CountDownLatch;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** Runs one peer until it is stopped. The benchmark tells from the tables when it has finished. */
public final class PeerMain {

    private PeerMain() {}

    /** Takes the tuning, and a folder that holds {@code peer.properties}. */
    public static void main(String[] args) throws Exception {
        QuietLogs.install();
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        Tuning tuning = Tuning.parse(args[0]);
        Path folder = Path.of(args[1]);
        Properties settings =
                PropertiesLoaderUtils.loadProperties(new FileSystemResource(folder.resolve("peer.properties")));
        Tables tables = new Tables(settings, connections(tuning));
        if (tuning.peer() == Peer.MYSQL_ALONE) {
            MySqlAlone.run(tuning, tables);
        } else {
            BlockingApi api = new BlockingApi(settings.getProperty("api"), tuning.get("concurrency"));
            switch (tuning.peer()) {
                case THREAD_POOL -> ThreadPoolJob.run(tuning, tables, api);
                case SPRING_BATCH -> SpringBatchJob.run(tuning, tables, api);
                case SPRING_KAFKA -> SpringKafkaJob.run(tuning, new KafkaPipeline(folder, tuning, tables), api);
                default -> ParallelConsumerJob.run(tuning, new KafkaPipeline(folder, tuning, tables), api);
            }
        }
        new CountDownLatch(1).await();
    }

    private static int connections(Tuning tuning) {
        return switch (tuning.peer()) {
            case THREAD_POOL -> tuning.get("connections");
            case SPRING_BATCH -> 2 * tuning.get("ranges") + 2;
            default -> tuning.get("writers") + 1;
        };
    }
}
