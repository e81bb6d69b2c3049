package dev.custsync.cli.client;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.SettingsReader;
import java.net.URI;
import java.util.Set;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.ConfigurableEnvironment;

/** Where a producer's admin API and dashboard are. */
public final class AdminAddress {

    private AdminAddress() {}

    /** Of the producer that runs with these settings, seen from its own machine. */
    public static URI of(ConfigurableEnvironment environment) {
        String address = setting(environment, "server.address", "");
        String host = Set.of("", "0.0.0.0", "::").contains(address) ? "127.0.0.1" : address;
        String port = setting(environment, "local.server.port", setting(environment, "server.port", "8080"));
        if (!port.matches("[1-9]\\d{0,4}")) {
            throw new SetupException(
                    "server.port is " + port + ", which does not say where the producer listens. Give --url.");
        }
        boolean tls = !(setting(environment, "server.ssl.bundle", "")
                        + setting(environment, "server.ssl.key-store", "")
                        + setting(environment, "server.ssl.certificate", ""))
                .isEmpty();
        return parse((tls ? "https://" : "http://") + (host.contains(":") ? "[" + host + "]" : host) + ":" + port);
    }

    static URI parse(String text) {
        try {
            URI url = URI.create((text.contains("://") ? text : "http://" + text).replaceFirst("/*$", "/"));
            if (url.getHost() != null
                    && url.getPort() < 65_536
                    && url.getScheme().matches("https?")) {
                return url;
            }
        } catch (IllegalArgumentException e) {
            // Refused below, like any other text that is no address.
        }
        throw new SetupException(text + " is not the address of a producer. Write it like http://127.0.0.1:8080.");
    }

    /** A setting under any of the spellings that the services accept. */
    static String setting(ConfigurableEnvironment environment, String name, String fallback) {
        String value = new Binder(ConfigurationPropertySources.get(environment))
                .bind(name, String.class)
                .orElse("");
        return value.isBlank()
                ? fallback
                : SettingsReader.resolve(environment, name, value).strip();
    }
}
