package dev.custsync.runtime.settings;

import dev.custsync.model.Rate;
import dev.custsync.runtime.SetupException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.convert.DurationStyle;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.PlaceholderResolutionException;
import org.springframework.util.unit.DataSize;

/** Binds {@link Settings}, more strictly than Spring does by itself. */
public final class SettingsReader {

    private static final String PREFIX = "custsync";

    /** Spring drops all but ASCII letters and digits from a map's key, unless the key is in brackets. */
    private static final Pattern MAP_ENTRY =
            Pattern.compile("(custsync\\..*?\\.(?:columns|headers|form|options))\\.(.+)");

    /** Elsewhere an empty text, as from an empty environment variable, means the default. */
    private static final Pattern EMPTY_COUNTS = Pattern.compile(".*\\.(equals|separator|done-?[rR]emark)");

    private SettingsReader() {}

    public static Settings read(ConfigurableEnvironment environment) {
        List<PropertySource<?>> sources = new ArrayList<>();
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof SystemEnvironmentPropertySource) {
                sources.add(source);
            } else if (source instanceof EnumerablePropertySource<?> enumerable) {
                sources.add(cleaned(enumerable, environment));
            }
        }
        Binder binder = new Binder(ConfigurationPropertySources.from(sources), null, conversions());
        try {
            return binder.bindOrCreate(
                    PREFIX,
                    Bindable.of(Settings.class),
                    new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
        } catch (BindException e) {
            throw SetupException.within(e).orElseGet(() -> new SetupException(explain(e), e));
        }
    }

    /** Replaces {@code ${NAME}} in a setting's value. Spring would pass an unknown one on as it stands. */
    public static String resolve(ConfigurableEnvironment environment, String setting, String value) {
        try {
            return environment.resolveRequiredPlaceholders(value);
        } catch (PlaceholderResolutionException e) {
            throw new SetupException(
                    setting + " uses ${" + e.getPlaceholder() + "}, which is not set. Set that environment variable.",
                    e);
        }
    }

    /** Our keys of a source, with their values as text. A key without a value keeps its default. */
    private static PropertySource<?> cleaned(EnumerablePropertySource<?> source, ConfigurableEnvironment environment) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String name : source.getPropertyNames()) {
            Object raw = source.getProperty(name);
            if (!name.toLowerCase(Locale.ROOT).startsWith(PREFIX + ".") || raw instanceof Map<?, ?>) {
                continue;
            }
            if (raw == null) {
                refuseIfValueIsNeeded(name);
                continue;
            }
            String value = resolve(environment, name, raw.toString());
            Matcher entry = MAP_ENTRY.matcher(name);
            if (entry.matches()) {
                values.put(entry.group(1) + "[" + entry.group(2) + "]", value);
            } else if (!value.isEmpty() || EMPTY_COUNTS.matcher(name).matches()) {
                values.put(name, value);
            }
        }
        return new MapPropertySource(source.getName(), values);
    }

    private static void refuseIfValueIsNeeded(String name) {
        if (name.endsWith(".equals") || SettingNames.enclosing(name).isPresent()) {
            throw new SetupException(name + " has no value. Give it one or remove it, and put a value that holds"
                    + " { } or # in single quotes.");
        }
    }

    private static ApplicationConversionService conversions() {
        ApplicationConversionService conversions = new ApplicationConversionService();
        conversions.addConverter(String.class, Rate.class, Rate::parse);
        conversions.addConverter(String.class, Duration.class, SettingsReader::duration);
        conversions.addConverter(String.class, DataSize.class, SettingsReader::size);
        return conversions;
    }

    /** Spring reads a bare 30 as milliseconds, which is seldom what was meant. */
    private static Duration duration(String text) {
        if (!text.matches("(?i)0|\\d+ ?(ms|s|m|h|d)|P.+")) {
            throw new IllegalArgumentException("write a whole number and its unit, such as 500ms, 30s or 5m");
        }
        return DurationStyle.detectAndParse(text.replace(" ", ""));
    }

    private static DataSize size(String text) {
        if (!text.matches("(?i)\\d{1,9} ?[KM]B")) {
            throw new IllegalArgumentException("write a whole number and its unit, such as 512KB or 8MB");
        }
        return DataSize.parse(text.toUpperCase(Locale.ROOT));
    }

    private static String explain(BindException failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        if (cause instanceof UnboundConfigurationPropertiesException unknown) {
            return unknown.getUnboundProperties().stream()
                    .map(property ->
                            SettingNames.explainUnknown(property.getName().toString()))
                    .distinct()
                    .collect(Collectors.joining("\n"));
        }
        Class<?> type = failure.getTarget().getType().toClass();
        String fix;
        if (type.isEnum()) {
            fix = "use one of "
                    + Arrays.toString(type.getEnumConstants())
                            .toLowerCase(Locale.ROOT)
                            .replace('_', '-');
        } else if (cause instanceof NumberFormatException) {
            fix = "write a whole number, in digits alone";
        } else if (cause instanceof IllegalArgumentException) {
            fix = cause.getMessage();
        } else {
            fix = "it takes further settings below it, as docs/settings.md shows";
        }
        return failure.getName() + " has a value that cannot be used: " + fix + ".";
    }
}
