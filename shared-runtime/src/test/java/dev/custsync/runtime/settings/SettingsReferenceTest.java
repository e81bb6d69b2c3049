package dev.custsync.runtime.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Parameter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Holds docs/settings.md to the records. A default in backquotes there is the literal one. */
class SettingsReferenceTest {

    private static final Pattern ROW = Pattern.compile("(?m)^\\| `([a-z.-]+)` \\| (?:`([^`]*)` )?");

    @Test
    void theReferenceListsEverySettingWithItsDefault() throws IOException {
        Map<String, String> documented = ROW.matcher(Files.readString(Path.of("..", "docs", "settings.md")))
                .results()
                .filter(row -> !row.group(1).matches("(spring|server)\\..*"))
                .collect(Collectors.toMap(
                        row -> "custsync." + row.group(1), row -> row.group(2) == null ? "" : row.group(2)));
        Map<String, String> defaults = new HashMap<>();
        collect("custsync", Settings.class, defaults);
        defaults.keySet().retainAll(SettingNames.all());

        assertThat(documented.keySet()).containsExactlyInAnyOrderElementsOf(SettingNames.all());
        assertThat(documented).containsExactlyInAnyOrderEntriesOf(defaults);
    }

    private static void collect(String prefix, Class<?> group, Map<String, String> defaults) {
        for (Parameter parameter : group.getDeclaredConstructors()[0].getParameters()) {
            String name = prefix + "." + DataObjectPropertyName.toDashedForm(parameter.getName());
            DefaultValue value = parameter.getAnnotation(DefaultValue.class);
            defaults.put(name, value == null ? "" : String.join(",", value.value()));
            if (parameter.getType().isRecord()) {
                collect(name, parameter.getType(), defaults);
            }
        }
    }
}
