package dev.custsync.benchmarks.report;

import dev.custsync.benchmarks.trial.Score;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The results so far. Its files are rewritten at each one, so a run that is cut short leaves what it had. */
public final class Report {

    /** {@code limit} is in rows per second, or 0 for none. */
    public record Section(String name, String description, double limit) {}

    private final String machine;
    private final Path folder;
    private final Map<Section, List<Score>> scores = new LinkedHashMap<>();
    private final List<Figure> figures = new ArrayList<>();
    private final List<String> failures = new ArrayList<>();

    public Report(String machine, Path folder) {
        this.machine = machine;
        this.folder = folder;
    }

    public void add(Section section, Score score) {
        scores.computeIfAbsent(section, unused -> new ArrayList<>()).add(score);
        save();
    }

    public void add(Figure figure) {
        figures.add(figure);
        save();
    }

    public void addFailure(String failure) {
        failures.add(failure);
        save();
    }

    public boolean hasFailures() {
        return !failures.isEmpty();
    }

    public String markdown() {
        StringBuilder text =
                new StringBuilder("# Benchmark results\n\n" + machine + ". One trial each. * marks a contender"
                        + " that was rated on what it finished in a time box. CPU is in seconds per million rows.\n");
        scores.forEach((section, rows) -> {
            text.append("\n## ")
                    .append(section.name())
                    .append("\n\nThe API: ")
                    .append(section.description())
                    .append(".");
            text.append(
                    section.limit() > 0
                            ? String.format(Locale.ROOT, " Its limit is %,.0f rows/s.", section.limit())
                            : "");
            text.append(
                    "\n\n| Contender | Rows/s | Of the limit | Refused | Latency | Ids per call | Rows | Seconds | Own CPU | MySQL CPU | API CPU |\n|---|");
            text.append("--:|".repeat(10)).append('\n');
            rows.forEach(score -> text.append(row(section, score)).append('\n'));
        });
        if (!figures.isEmpty()) {
            text.append("\n## Other measurements\n\n| What | Measured |\n|---|--:|\n");
            figures.forEach(figure -> text.append(String.format(
                            Locale.ROOT, "| %s | %,.2f %s |", figure.what(), figure.value(), figure.unit()))
                    .append('\n'));
        }
        if (hasFailures()) {
            text.append("\n## Failed\n\n");
            failures.forEach(failure -> text.append("- ").append(failure).append('\n'));
        }
        return text.toString();
    }

    private static String row(Section section, Score score) {
        double millions = score.rows() / 1e6;
        return String.format(
                Locale.ROOT,
                "| `%s` | %,.0f | %s | %.1f%% | %d ms | %.2f | %,d%s | %.1f | %.1f | %.1f | %.1f |",
                score.contender(),
                score.rowsPerSecond(),
                section.limit() > 0
                        ? String.format(Locale.ROOT, "%.0f%%", 100 * score.rowsPerSecond() / section.limit())
                        : "",
                100 * score.calls().refusedShare(),
                score.calls().meanLatency().toMillis(),
                score.calls().meanIdsPerCall(),
                score.rows(),
                score.boxed() ? "*" : "",
                score.seconds(),
                score.cpu().contender() / millions,
                score.cpu().database() / millions,
                score.cpu().api() / millions);
    }

    private void save() {
        try {
            Files.writeString(folder.resolve("results.md"), markdown());
            Files.writeString(folder.resolve("results.svg"), Chart.of(scores));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
