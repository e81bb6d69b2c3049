package dev.custsync.cli.doctor;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Suggests pointers from what a reply really holds. */
final class Pointers {

    private static final int MOST_SHOWN = 30;

    private Pointers() {}

    /** The settings under {@code custsync.api} that would find these customers in the reply. */
    static Optional<String> forItems(JsonNode reply, List<String> ids) {
        Map<String, JsonNode> nodes = nodes(reply);
        List<String> ways = new ArrayList<>();
        nodes.forEach((place, node) -> {
            if (node.isArray()) {
                node.valueStream()
                        .flatMap(item -> nodes(item).entrySet().stream())
                        .filter(field -> !field.getKey().isEmpty()
                                && field.getValue().isValueNode()
                                && ids.contains(field.getValue().asString()))
                        .findFirst()
                        .ifPresent(field -> ways.add(results(place) + ", match: id, id: " + field.getKey()));
            } else if (ids.stream().anyMatch(node::has)) {
                ways.add(results(place) + ", match: key");
            }
        });
        nodes.forEach((place, node) -> {
            if (node.isArray() && node.size() == ids.size()) {
                ways.add(results(place) + ", match: position, if the API promises the order of the request");
            }
        });
        return ways.stream().findFirst();
    }

    /** The pointers to an item's values, those that end like the wrong one first. */
    static String forColumn(List<JsonNode> items, String wrong) {
        String leaf = plain(wrong.substring(wrong.lastIndexOf('/') + 1));
        return items.stream()
                .flatMap(item -> nodes(item).entrySet().stream())
                .filter(field -> field.getValue().isValueNode())
                .map(Map.Entry::getKey)
                .distinct()
                .sorted(Comparator.comparing(pointer -> !plain(pointer).endsWith(leaf)))
                .limit(MOST_SHOWN)
                .collect(Collectors.joining(", "));
    }

    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[_-]", "");
    }

    private static String results(String place) {
        return "results: " + (place.isEmpty() ? "\"\"" : place);
    }

    /** Every node by its pointer, with one element of each array standing for all. */
    private static Map<String, JsonNode> nodes(JsonNode root) {
        Map<String, JsonNode> nodes = new LinkedHashMap<>();
        walk(JsonPointer.empty(), root, nodes);
        return nodes;
    }

    private static void walk(JsonPointer place, JsonNode node, Map<String, JsonNode> nodes) {
        nodes.put(place.toString(), node);
        node.forEachEntry((name, value) -> walk(place.appendProperty(name), value, nodes));
        if (node.isArray() && !node.isEmpty()) {
            walk(place.appendIndex(0), node.get(0), nodes);
        }
    }
}
