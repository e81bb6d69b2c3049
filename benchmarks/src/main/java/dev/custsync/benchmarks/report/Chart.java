package dev.custsync.benchmarks.report;

import dev.custsync.benchmarks.trial.Score;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Bars of rows per second, for each API on which custsync met a peer. Each API has a scale of its own. */
final class Chart {

    private static final int WIDTH = 860;
    private static final int LEFT = 240;
    private static final int LONGEST_BAR = 440;
    private static final int LINE = 20;

    private final StringBuilder shapes = new StringBuilder();
    private int y;

    private Chart() {}

    static String of(Map<Report.Section, List<Score>> scores) {
        Chart chart = new Chart();
        scores.forEach((section, bars) -> {
            if (bars.size() > 1) {
                chart.section(section, bars);
            }
        });
        return String.format(
                Locale.ROOT,
                "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %d\" font-family=\"sans-serif\" font-size=\"13\">"
                        + "<title>Rows per second</title><rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>%n%s</svg>%n",
                WIDTH,
                chart.y + LINE,
                chart.shapes);
    }

    private void section(Report.Section section, List<Score> bars) {
        y += LINE + LINE / 2;
        text(
                10,
                "font-weight=\"bold\"",
                section.name() + ": " + section.description()
                        + (section.limit() > 0
                                ? String.format(Locale.ROOT, " (limit %,.0f rows/s)", section.limit())
                                : ""));
        double full = bars.stream().mapToDouble(Score::rowsPerSecond).reduce(Math.max(1, section.limit()), Math::max);
        for (Score score : bars.stream()
                .sorted(Comparator.comparingDouble(Score::rowsPerSecond).reversed())
                .toList()) {
            y += LINE;
            int length = (int) Math.round(LONGEST_BAR * score.rowsPerSecond() / full);
            boolean ours = score.contender().startsWith("custsync");
            text(LEFT - 8, "text-anchor=\"end\"", label(score.contender()));
            bar(Math.max(length, (int) (LONGEST_BAR * section.limit() / full)), "#eef0f3");
            bar(length, ours ? "#1f6feb" : "#9aa4b1");
            text(
                    LEFT + LONGEST_BAR + 8,
                    "",
                    String.format(Locale.ROOT, "%,.0f", score.rowsPerSecond())
                            + (score.boxed() ? "*" : "")
                            + (score.calls().calls() > 0
                                    ? String.format(
                                            Locale.ROOT,
                                            ", %.1f%% refused",
                                            100 * score.calls().refusedShare())
                                    : ""));
        }
    }

    /** Of a peer's settings, only the concurrency. */
    private static String label(String contender) {
        return contender.replaceFirst(":.*concurrency=(\\d+).*", ", $1 at once").replaceFirst(":(api\\.)?", ", ");
    }

    private void bar(int length, String colour) {
        shapes.append(String.format(
                Locale.ROOT,
                "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"14\" fill=\"%s\"/>%n",
                LEFT,
                y - 12,
                length,
                colour));
    }

    private void text(int x, String style, String words) {
        shapes.append(String.format(
                Locale.ROOT,
                "<text x=\"%d\" y=\"%d\" %s>%s</text>%n",
                x,
                y,
                style,
                words.replace("&", "&amp;").replace("<", "&lt;")));
    }
}
