package dev.custsync.cli.demo;

import dev.custsync.cli.client.AdminAddress;
import dev.custsync.cli.progress.LocalProgress;
import dev.custsync.cli.progress.Words;
import dev.custsync.cli.run.Pipeline;
import dev.custsync.cli.run.RunCommand;
import dev.custsync.producer.run.Completion;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Database;
import dev.custsync.runtime.table.SchemaPlan;
import dev.custsync.sandbox.SandboxKafka;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.sandbox.host.AtExit;
import dev.custsync.sandbox.host.TempFolder;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;

/** The demo, from its servers' start to their end. */
final class Demo implements AutoCloseable {

    private static final Duration API_LATENCY = Duration.ofMillis(100);
    private static final Duration BETWEEN_ARRIVALS = Duration.ofSeconds(2);

    private final PrintWriter out;
    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private volatile boolean exiting;

    Demo(PrintWriter out) {
        this.out = out;
    }

    void run(long rows, boolean untilDone) throws IOException, InterruptedException {
        try {
            sync(rows, untilDone);
        } catch (RuntimeException e) {
            // After Ctrl-C the servers vanish under whatever was using them.
            if (!exiting) {
                throw e;
            }
        }
    }

    private void sync(long rows, boolean untilDone) throws IOException, InterruptedException {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> exiting = true));
        out.println("Starting a database, Kafka and a simulated API. They are removed when the demo ends.");
        CompletableFuture<SandboxKafka> starting = CompletableFuture.supplyAsync(SandboxKafka::start);
        LocalDatabase database = keep(LocalDatabase.start());
        Schema schema = LegacyTables.create(database.newSchema("demo"), rows);
        SandboxKafka kafka = keep(starting.join());
        SimulatedApi api =
                keep(SimulatedApi.start(Behaviour.instant().latency(API_LATENCY).withoutIdCounts()));
        Path file = DemoSettings.write(
                keep(TempFolder.create("demo")).path(), schema, kafka.bootstrapServers(), api.urlTemplate());
        ConfigurableEnvironment environment = DemoSettings.isolated(file);
        try (var connection = Database.from(environment).open()) {
            JdbcTemplate jdbc = new JdbcTemplate(connection);
            SchemaPlan.of(jdbc, SettingsReader.read(environment)).apply(jdbc);
        }
        out.printf(
                "cust_info in %s holds %s. The API answers %d per call, in %d ms.%n",
                database.description(), Words.count(rows, "customer"), SimulatedApi.MAX_IDS, API_LATENCY.toMillis());

        ConfigurableApplicationContext context = keep(new Pipeline()).start(environment);
        out.printf("%nDashboard: %s%n", AdminAddress.of(environment));
        out.printf("Commands:  ./custsync status --config %s%n", file);
        out.printf("           (also pause, resume, limit --rate 50/s, show C0000001, report --by city)%n%n");
        Completion.Counts counts;
        try (LocalProgress unused = keep(new LocalProgress(context, out))) {
            counts = Pipeline.awaitCompletion(context);
        }
        out.printf(
                "%s That took %s.%n%n%s%n",
                RunCommand.describe(counts), Words.count(api.record().calls(), "call"), sample(schema));
        if (untilDone) {
            return;
        }

        out.printf(
                "%nA new customer now arrives every %d seconds. To add one by hand:%n", BETWEEN_ARRIVALS.toSeconds());
        out.printf("  %s%n", database.connectCommand(schema));
        out.println("  INSERT INTO cust_info (cust_id) VALUES ('MINE-1');");
        out.println("  SELECT * FROM cust_detail WHERE cust_id = 'MINE-1';");
        out.printf("Ctrl-C ends the demo.%n%n");
        keep(new LocalProgress(context, out));
        for (long next = rows + 1; !exiting; next++) {
            LegacyTables.insert(schema, SampleCustomer.id(next));
            Thread.sleep(BETWEEN_ARRIVALS.toMillis());
        }
    }

    private static String sample(Schema schema) {
        List<String> columns = List.of("cust_id", "city", "name", "tel", "age");
        Stream<List<String>> rows =
                schema
                        .rows("SELECT " + String.join(", ", columns) + " FROM cust_detail ORDER BY cust_id LIMIT 5")
                        .stream()
                        .map(row -> row.values().stream().map(String::valueOf).toList());
        return Words.table(columns, rows);
    }

    private <T extends AutoCloseable> T keep(T part) {
        parts.push(AtExit.close(part));
        return part;
    }

    @Override
    public void close() {
        while (!exiting && !parts.isEmpty()) {
            try {
                parts.pop().close();
            } catch (Exception e) {
                out.println("A part of the demo did not stop: " + e);
            }
        }
    }
}
