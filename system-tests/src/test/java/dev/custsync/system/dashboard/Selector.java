package dev.custsync.system.dashboard;

import static java.util.Objects.requireNonNullElse;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A metric's name, with the values that its labels are compared to. */
record Selector(String name, Map<String, List<String>> labels) {

    /** A name has an underscore, which sets it apart from PromQL's keywords, and is no function or Grafana variable. */
    private static final Pattern SELECTOR = Pattern.compile("(?<![\\w$])([a-z]+_\\w++)(?!\\()(\\{[^}]*})?");

    private static final Pattern LABEL = Pattern.compile("(\\w+)=~?\"([^\"]*)\"");

    /** Reads PromQL, or a line of a scrape. The label {@code job} is Prometheus's own, and is left out. */
    static Stream<Selector> in(String text) {
        return SELECTOR.matcher(text).results().map(match -> {
            Map<String, List<String>> labels = new TreeMap<>();
            LABEL.matcher(requireNonNullElse(match.group(2), ""))
                    .results()
                    .forEach(label ->
                            labels.put(label.group(1), List.of(label.group(2).split("\\|"))));
            labels.remove("job");
            return new Selector(match.group(1), labels);
        });
    }

    /** Whether the name is among these series, with each of its label values. */
    boolean isIn(Collection<Selector> series) {
        List<Selector> named =
                series.stream().filter(one -> one.name.equals(name)).toList();
        return !named.isEmpty()
                && labels.entrySet().stream()
                        .allMatch(label -> named.stream()
                                .flatMap(one -> one.labels.getOrDefault(label.getKey(), List.of()).stream())
                                .toList()
                                .containsAll(label.getValue()));
    }
}
