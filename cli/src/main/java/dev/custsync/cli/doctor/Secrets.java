package dev.custsync.cli.doctor;

import dev.custsync.enrichment.api.http.HttpCall;
import dev.custsync.enrichment.api.request.Escapes;
import dev.custsync.runtime.settings.ApiSettings;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;

/**
 * Masks what may be a credential. Any fixed value of a header or a query may be one, so all of those are masked, and so
 * are values from the environment and fields with telling names. A reply that repeats one is masked too.
 */
final class Secrets {

    private static final String MASK = "***";
    private static final Pattern PLAIN_HEADER = Pattern.compile("(?i)accept.*|content-type|user-agent");
    private static final Pattern PARAMETER = Pattern.compile("(?<=[?&])([^=&]+)=([^&]*)");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}]+}");
    private static final Pattern TELLING_FIELD = Pattern.compile(
            "(?i)((?:key|token|secret|pass|pwd|sign|auth|credential)[\\w-]{0,20}(?:\"\\s*:\\s*\"?|=))([^\"&,}\\s]+)");

    /** Shorter values would match all over a reply. */
    private static final int SHORTEST = 6;

    private final Set<String> values =
            new TreeSet<>(Comparator.comparing(String::length).reversed().thenComparing(Comparator.naturalOrder()));
    private final Set<String> idParameters = new HashSet<>();

    Secrets(ApiSettings api, ConfigurableEnvironment environment) {
        add(api.password());
        for (Matcher parameter = PARAMETER.matcher(String.valueOf(api.url())); parameter.find(); ) {
            if (parameter.group(2).matches("\\{(?!token)[^}]+}")) {
                idParameters.add(parameter.group(1));
            } else {
                add(parameter.group(2));
            }
        }
        TELLING_FIELD.matcher(String.valueOf(api.body())).results().forEach(field -> add(field.group(2)));
        for (PropertySource<?> source : environment.getPropertySources()) {
            if (source instanceof EnumerablePropertySource<?> named) {
                for (String name : named.getPropertyNames()) {
                    if (name.startsWith("custsync.api.")) {
                        VARIABLE.matcher(String.valueOf(named.getProperty(name)))
                                .results()
                                .map(variable -> environment.resolvePlaceholders(variable.group()))
                                .filter(value -> !value.matches("https?://.*"))
                                .forEach(this::add);
                    }
                }
            }
        }
    }

    String request(HttpCall call, String token) {
        add(token);
        String address = PARAMETER
                .matcher(call.uri().toString())
                .replaceAll(parameter -> idParameters.contains(parameter.group(1)) ? "$0" : "$1=" + MASK);
        StringBuilder text = new StringBuilder(call.method() + " " + address);
        call.headers().forEach((name, value) -> {
            boolean plain = PLAIN_HEADER.matcher(name).matches();
            if (!plain) {
                add(value.substring(value.lastIndexOf(' ') + 1));
            }
            text.append('\n').append(name).append(": ").append(plain ? value : MASK);
        });
        if (call.body() != null) {
            text.append("\n\n").append(TELLING_FIELD.matcher(call.body()).replaceAll("$1" + MASK));
        }
        return mask(text.toString());
    }

    String mask(String text) {
        for (String value : values) {
            text = text.replace(value, MASK);
        }
        return text;
    }

    private void add(@Nullable String value) {
        if (value != null && value.length() >= SHORTEST) {
            values.addAll(List.of(value, Escapes.url(value), value.replace("/", "\\/")));
        }
    }
}
