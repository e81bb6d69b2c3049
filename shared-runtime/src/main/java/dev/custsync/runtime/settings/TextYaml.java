package dev.custsync.runtime.settings;

import dev.custsync.runtime.SetupException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/**
 * Reads YAML as dotted names with every value as it was typed. Spring's loader follows YAML 1.1, where the password
 * {@code 0123} is the number 83 and the remark {@code no} is false.
 */
final class TextYaml {

    private static final int MOST_DEPTH = 20;

    private TextYaml() {}

    /** A name without a value maps to null. A later document overrides an earlier one. */
    static Map<String, @Nullable Object> read(InputStream in) {
        LoaderOptions options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        DumperOptions unused = new DumperOptions();
        Yaml yaml = new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, new Resolver() {
            @Override
            protected void addImplicitResolvers() {
                addImplicitResolver(Tag.MERGE, MERGE, "<");
                addImplicitResolver(Tag.NULL, NULL, "~nN\0");
                addImplicitResolver(Tag.NULL, EMPTY, null);
            }
        });
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (Object document : yaml.loadAll(in)) {
            if (document != null && !(document instanceof Map<?, ?>)) {
                throw new SetupException("The settings file is not a YAML map. Write each setting like name: value,"
                        + " with an ASCII colon and a space.");
            }
            flatten("", document, values, 0);
        }
        values.remove("");
        return values;
    }

    private static void flatten(String name, @Nullable Object node, Map<String, @Nullable Object> values, int depth) {
        if (depth > MOST_DEPTH) {
            throw new SetupException("The settings file nests deeper than " + MOST_DEPTH + " levels. Flatten it.");
        }
        if (node instanceof Map<?, ?> map) {
            map.forEach((key, value) -> {
                String leaf = String.valueOf(key);
                flatten(name + (name.isEmpty() || leaf.startsWith("[") ? "" : ".") + leaf, value, values, depth + 1);
            });
        } else if (node instanceof List<?> list) {
            for (int i = 0; i < list.size(); i++) {
                flatten(name + "[" + i + "]", list.get(i), values, depth + 1);
            }
        } else {
            values.put(name, node);
        }
    }
}
