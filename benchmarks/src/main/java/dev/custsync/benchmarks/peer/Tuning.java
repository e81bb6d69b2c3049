package dev.custsync.benchmarks.peer;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A peer and the settings that differ from its defaults, written {@code spring-batch:concurrency=200:ranges=8}.
 * {@code concurrency} is calls in flight, and {@code chunk} is the most calls whose answers share a transaction.
 */
public record Tuning(Peer peer, Map<String, Integer> changed) {

    public static Tuning parse(String text) {
        List<String> parts = List.of(text.split(":"));
        Peer peer = Stream.of(Peer.values())
                .filter(candidate -> candidate.label().equals(parts.get(0)))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("No peer is called " + parts.get(0) + ". There are "
                        + Stream.of(Peer.values()).map(Peer::label).toList() + "."));
        Map<String, Integer> changed = new TreeMap<>();
        for (String setting : parts.subList(1, parts.size())) {
            String[] pair = setting.split("=", 2);
            if (!setting.matches(".+=\\d{1,9}") || !peer.defaults().containsKey(pair[0])) {
                throw new IllegalArgumentException(setting + " is no setting of " + peer.label() + ". Its defaults are "
                        + new TreeMap<>(peer.defaults()) + ".");
            }
            changed.put(pair[0], Integer.valueOf(pair[1]));
        }
        return new Tuning(peer, changed);
    }

    public int get(String setting) {
        return requireNonNull(changed.getOrDefault(setting, peer.defaults().get(setting)), setting);
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(peer.label());
        changed.forEach(
                (name, value) -> text.append(':').append(name).append('=').append(value));
        return text.toString();
    }
}
