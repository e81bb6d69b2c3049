package dev.custsync.benchmarks;

import dev.custsync.benchmarks.report.Report;
import dev.custsync.benchmarks.trial.Contender;
import dev.custsync.benchmarks.trial.Rig;
import dev.custsync.benchmarks.trial.Score;
import dev.custsync.benchmarks.trial.Trial;
import dev.custsync.broker.QuietLogs;
import dev.custsync.sandbox.api.Behaviour;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code benchmarks/run}. */
@Command(
        name = "benchmarks/run",
        description =
                "Measures custsync and its peers, one after another. Needs mysqld on the PATH and an idle machine.",
        showDefaultValues = true,
        sortOptions = false)
public final class Benchmarks implements Callable<Integer> {

    private static final Path ROOT = Path.of(System.getProperty("custsync.root", "."));

    private static final int SLOW_PEER_ROWS_PER_SECOND = 20_000;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "NAME",
            completionCandidates = Names.class,
            description = "Scenarios and measurements to run, from: ${COMPLETION-CANDIDATES}.")
    private List<String> only = new ArrayList<>();

    @Option(
            names = "--contenders",
            split = ",",
            paramLabel = "NAME",
            description =
                    "Of each scenario's contenders, only these: custsync, thread-pool, spring-batch, spring-kafka,"
                            + " parallel-consumer, mysql-alone. A name with settings, such as spring-batch:concurrency=200:ranges=8"
                            + " or custsync:parallelism=3, adds that contender, for all rows.")
    private List<String> contenders = new ArrayList<>();

    @Option(names = "--scale", description = "Multiplies all numbers of rows and inserts.")
    private double scale = 1;

    @Option(names = "--rows", description = "Rows in every scenario; 0 for each one's own number.")
    private long rows;

    @Option(names = "--box", paramLabel = "SECONDS", description = "The time box of the slower peers.")
    private int box = 8;

    @Option(names = "--no-warm-up", description = "Starts with a cold API and database, for a smoke test.")
    private boolean cold;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Takes results.md, results.svg and the logs.")
    private Path out = ROOT.resolve("benchmarks/target/results");

    @Option(names = "--help", usageHelp = true, description = "Shows this.")
    boolean help;

    static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return names().iterator();
        }
    }

    public static void main(String[] args) {
        QuietLogs.install();
        System.exit(new CommandLine(new Benchmarks()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        try {
            List<Scenario> scenarios = plan();
            try (Rig rig = new Rig(ROOT, out.resolve("logs"))) {
                return run(rig, scenarios);
            }
        } catch (IllegalArgumentException e) {
            System.err.println(e.getMessage());
            return 2;
        }
    }

    private List<Scenario> plan() {
        for (String name : only) {
            if (!names().contains(name)) {
                throw new IllegalArgumentException("--only takes " + names() + ", and not " + name + ".");
            }
        }
        if (scale <= 0 || rows < 0 || box <= 0) {
            throw new IllegalArgumentException("--scale, --rows and --box must be positive.");
        }
        return Scenario.all().stream()
                .filter(scenario -> isChosen(scenario.name()))
                .map(scenario -> scenario.resized(rows > 0 ? rows : (long) Math.ceil(scenario.rows() * scale))
                        .among(contenders))
                .toList();
    }

    private int run(Rig rig, List<Scenario> scenarios) {
        Report report = new Report(rig.description(), out);
        if (!cold) {
            // Else the first contender would pay for compiling the API's code.
            try (Trial trial = new Trial(rig, Behaviour.instant(), 200_000)) {
                trial.run(Contender.parse("spring-batch:concurrency=8:ranges=4:chunk=200"), Duration.ofSeconds(5));
            }
        }
        for (Scenario scenario : scenarios) {
            Report.Section section = new Report.Section(scenario.name(), scenario.description(), scenario.limit());
            for (Scenario.Entry entry : scenario.entries()) {
                attempt(
                        report,
                        scenario.name() + ", " + entry.contender(),
                        () -> report.add(section, score(rig, scenario, entry)));
            }
        }
        Measurements measurements = new Measurements(rig, scale);
        Measurements.all().forEach((name, measurement) -> {
            if (isChosen(name) && (contenders.isEmpty() || contenders.contains("custsync"))) {
                attempt(report, name, () -> measurement.apply(measurements).forEach(report::add));
            }
        });
        System.out.println(report.markdown());
        return report.hasFailures() ? 1 : 0;
    }

    private Score score(Rig rig, Scenario scenario, Scenario.Entry entry) {
        boolean boxed = entry.allowance() == Scenario.Allowance.TIME_BOX;
        // Loading rows that the time box cannot reach would only take time.
        long reach = boxed
                ? (long) (1.2 * box * (scenario.limit() > 0 ? scenario.limit() : SLOW_PEER_ROWS_PER_SECOND))
                : Long.MAX_VALUE;
        try (Trial trial = new Trial(rig, scenario.api(), Math.min(reach, scenario.rows()))) {
            return trial.run(entry.contender(), boxed ? Duration.ofSeconds(box) : Measurements.NO_BOX);
        }
    }

    private static void attempt(Report report, String what, Runnable work) {
        Instant from = Instant.now();
        System.err.print(what + " ... ");
        try {
            work.run();
            System.err.println("took " + Duration.between(from, Instant.now()).toSeconds() + " s");
        } catch (IllegalStateException | DataAccessException e) {
            System.err.println("failed: " + e.getMessage());
            report.addFailure(what + ": " + e.getMessage());
        }
    }

    private boolean isChosen(String name) {
        return only.isEmpty() || only.contains(name);
    }

    private static List<String> names() {
        return Stream.concat(Scenario.all().stream().map(Scenario::name), Measurements.all().keySet().stream())
                .toList();
    }
}
