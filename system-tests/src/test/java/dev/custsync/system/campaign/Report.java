package dev.custsync.system.campaign;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The campaign's figures. A wave's figures count for each of its faults, so they are upper bounds for any one. */
final class Report {

    /** {@code untilFlow} runs from the end of the wave's last fault; a kill ends at once, or when the standby leads. */
    record Wave(List<Fault> faults, long repeatedCalls, Duration untilFlow) {}

    private final List<Wave> waves = new ArrayList<>();
    private final Map<String, List<Duration>> takeovers = new TreeMap<>();

    void add(Wave wave) {
        waves.add(wave);
    }

    void addTakeover(Fault fault, boolean serversAtHand, Duration time) {
        String label = fault.label() + (serversAtHand ? "" : ", beside a fault of Kafka or the database");
        takeovers.computeIfAbsent(label, key -> new ArrayList<>()).add(time);
    }

    @Override
    public String toString() {
        Map<String, List<Wave>> byKind = new TreeMap<>();
        waves.forEach(wave -> wave.faults()
                .forEach(fault -> byKind.computeIfAbsent(fault.label(), label -> new ArrayList<>())
                        .add(wave)));
        StringBuilder text = new StringBuilder("""
                | Fault | Count | Repeated calls, median / most | Seconds until work flowed, median / most |
                |---|---|---|---|
                """);
        byKind.forEach((label, its) -> text.append("| %s | %d | %s | %s |\n"
                .formatted(
                        label,
                        its.size(),
                        spread("%.0f", its.stream().map(wave -> (double) wave.repeatedCalls())),
                        seconds(its.stream().map(Wave::untilFlow)))));
        text.append("\n| Takeover after | Count | Seconds until the standby led, median / most |\n|---|---|---|\n");
        takeovers.forEach((label, times) ->
                text.append("| %s | %d | %s |\n".formatted(label, times.size(), seconds(times.stream()))));
        return text.toString();
    }

    private static String seconds(Stream<Duration> times) {
        return spread("%.1f", times.map(time -> time.toMillis() / 1000.0));
    }

    private static String spread(String format, Stream<Double> values) {
        List<Double> sorted = values.sorted().toList();
        return String.format(
                Locale.ROOT, format + " / " + format, sorted.get(sorted.size() / 2), sorted.get(sorted.size() - 1));
    }
}
