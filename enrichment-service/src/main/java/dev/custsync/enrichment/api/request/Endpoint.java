package dev.custsync.enrichment.api.request;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.ApiSettings;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/**
 * The parts of a request that the API and its token service both have, checked and with their defaults.
 *
 * @param prefix the group of settings, for messages
 * @param server the scheme, host and port, where no value is ever put
 */
record Endpoint(
        String prefix,
        String method,
        String server,
        String pathAndQuery,
        Map<String, String> headers,
        @Nullable String body) {

    private static final Pattern URL = Pattern.compile("(?is)(https?://[^/?#]+)(.*)");
    private static final String FORM = "application/x-www-form-urlencoded";

    static Endpoint ofApi(ApiSettings api) {
        return of(
                "custsync.api.",
                api.method(),
                requireNonNullElse(api.url(), ""),
                withBasic(api.headers(), api.username(), api.password()),
                api.body());
    }

    static Endpoint ofToken(ApiSettings.Token token) {
        String form = token.form().entrySet().stream()
                .map(field -> Escapes.url(field.getKey()) + "=" + Escapes.url(field.getValue()))
                .collect(joining("&"));
        String url = token.url();
        String body = token.body();
        if (!form.isEmpty() && "GET".equalsIgnoreCase(token.method())) {
            url += (url.contains("?") ? "&" : "?") + form;
        } else if (!form.isEmpty()) {
            body = form;
        }
        return of(
                "custsync.api.token.",
                requireNonNullElse(token.method(), body == null ? "GET" : "POST"),
                url,
                withBasic(token.headers(), token.username(), token.password()),
                body);
    }

    private static Endpoint of(
            String prefix, String rawMethod, String url, Map<String, String> headers, @Nullable String rawBody) {
        String method = rawMethod.toUpperCase(Locale.ROOT);
        String body = rawBody == null ? null : rawBody.strip();
        Matcher parts = URL.matcher(url.strip());
        require(
                parts.matches() && isServer(parts.group(1)),
                prefix + "url is " + (url.isEmpty() ? "missing" : "not an http or https address")
                        + ". Set it like https://api.example.com/customers?ids={ids}, and put a user name and password"
                        + " in " + prefix + "username and " + prefix + "password.");
        require(method.matches("GET|POST|PUT|QUERY"), prefix + "method must be GET, POST, PUT or QUERY.");
        require(body == null || !method.equals("GET"), prefix + "body is set, so set " + prefix + "method to POST.");
        headers.replaceAll((name, value) -> value.strip());
        headers.forEach((name, value) -> require(
                name.matches("[\\w!#$%&'*+.^`|~-]+") && Escapes.fitsHeader(value.replaceAll("\\{[^{}]*}", "x")),
                prefix + "headers." + name + " holds characters that a header cannot carry. Use printable ASCII."));
        headers.putIfAbsent(HttpHeaders.ACCEPT, "application/json");
        if (body != null) {
            boolean json = body.matches("(?s)[\\[{\"].*");
            require(
                    json || body.matches("[^<\\s]+=.*"),
                    prefix + "body is neither JSON nor a form like a=1&b=2. Anything else needs custsync.api.plugin.");
            headers.putIfAbsent(HttpHeaders.CONTENT_TYPE, json ? "application/json" : FORM);
        }
        return new Endpoint(prefix, method, parts.group(1), parts.group(2), headers, body);
    }

    boolean hasJsonBody() {
        return body != null && body.matches("(?s)[\\[{\"].*");
    }

    private static boolean isServer(String server) {
        try {
            URI uri = URI.create(server);
            // java.net.URI sees no host in a name with an underscore, such as a container's.
            return uri.getHost() != null
                    ? uri.getUserInfo() == null && uri.getPort() <= 65_535
                    : uri.getRawAuthority().matches("[\\w.-]*_[\\w.-]*(:\\d{1,4})?");
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    private static Map<String, String> withBasic(
            Map<String, String> headers, @Nullable String username, @Nullable String password) {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(headers);
        if (username != null || password != null) {
            String user = requireNonNullElse(username, "");
            require(!user.contains(":"), "A username for Basic authentication cannot hold a colon. Check it.");
            all.put(
                    HttpHeaders.AUTHORIZATION,
                    "Basic "
                            + HttpHeaders.encodeBasicAuth(
                                    user, requireNonNullElse(password, ""), StandardCharsets.UTF_8));
        }
        return all;
    }

    static void require(boolean holds, String problem) {
        if (!holds) {
            throw new SetupException(problem);
        }
    }

    @Override
    public String toString() {
        return prefix;
    }
}
