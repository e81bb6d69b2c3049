package dev.custsync.runtime.settings;

import dev.custsync.model.Rate;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;

/** The names of all settings, read off the records. */
final class SettingNames {

    private SettingNames() {}

    static List<String> all() {
        return below("custsync", Settings.class).toList();
    }

    /** The setting that a name outside {@code custsync} was meant to be, if it has only lost its parents. */
    static Optional<String> misplaced(String name) {
        return all().stream()
                .filter(known -> known.endsWith("." + name.replaceFirst("(\\.(columns|headers))\\..*|\\[.*", "$1")))
                .findFirst();
    }

    /** The setting whose value this name is a part of, as happens where YAML has read braces as a map. */
    static Optional<String> enclosing(String name) {
        return all().stream()
                .filter(known -> name.startsWith(known + ".") || name.startsWith(known + "["))
                .findFirst();
    }

    static String explainUnknown(String name) {
        Optional<String> enclosing = enclosing(name);
        if (enclosing.isPresent()) {
            return enclosing.get() + " takes one text. Put its whole value in single quotes.";
        }
        String leaf = name.substring(name.lastIndexOf('.'));
        String parent = name;
        List<String> near = all().stream().filter(known -> known.endsWith(leaf)).toList();
        while (near.isEmpty()) {
            parent = parent.substring(0, parent.lastIndexOf('.'));
            near = childrenOf(parent + ".");
        }
        return name + " is not a setting. Did you mean " + String.join(", ", near) + "?";
    }

    private static List<String> childrenOf(String prefix) {
        return all().stream()
                .filter(known -> known.startsWith(prefix))
                .map(known -> known.substring(prefix.length()).replaceFirst("\\..*", ""))
                .distinct()
                .toList();
    }

    private static Stream<String> below(String prefix, Class<?> group) {
        return Arrays.stream(group.getRecordComponents()).flatMap(component -> {
            String name = prefix + "." + DataObjectPropertyName.toDashedForm(component.getName());
            return isGroup(component) ? below(name, component.getType()) : Stream.of(name);
        });
    }

    private static boolean isGroup(RecordComponent component) {
        return component.getType().isRecord() && component.getType() != Rate.class;
    }
}
