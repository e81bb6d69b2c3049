package dev.custsync.runtime;

import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.table.Database;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.support.PropertiesLoaderUtils;

/** Starts one or more services in this process, with the Spring settings that they all share. */
public final class Launcher {

    private Launcher() {}

    /**
     * The {@code main} of a service's jar. It reads {@code --config FILE}, or else {@code custsync.yml} if there is
     * one, besides all the places where Spring Boot looks.
     */
    public static void service(Class<?> application, int defaultPort, String[] args) {
        try {
            SpringApplication spring =
                    application(application, SettingsFile.loadOrDefault(configFile(args)), defaultPort);
            spring.run(args);
        } catch (RuntimeException e) {
            System.exit(report(e, new PrintWriter(System.err, true, StandardCharsets.UTF_8)));
        }
    }

    public static SpringApplication application(
            Class<?> application, ConfigurableEnvironment environment, int defaultPort) {
        Properties defaults;
        try {
            defaults = PropertiesLoaderUtils.loadProperties(
                    new ClassPathResource("spring-defaults.properties", Launcher.class));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        defaults.put("server.port", defaultPort);
        Database.CONNECTION_DEFAULTS.forEach(
                (name, value) -> defaults.put("spring.datasource.hikari.data-source-properties." + name, value));
        // Spring takes over the logging from here, and would warn of a set-up that served until now.
        System.clearProperty("logback.configurationFile");
        SpringApplication spring = new SpringApplication(application);
        spring.setEnvironment(environment);
        spring.setDefaultProperties(defaults);
        spring.setBannerMode(Banner.Mode.OFF);
        spring.setLogStartupInfo(false);
        return spring;
    }

    /** Prints a failure, without a trace if the user can put it right, and returns the exit code. */
    public static int report(Throwable failure, PrintWriter err) {
        Optional<String> advice = SetupException.within(failure).map(Throwable::getMessage);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof PortInUseException inUse) {
                advice = Optional.of(
                        "Port " + inUse.getPort() + " is in use. Stop what uses it, or set another server.port.");
            }
        }
        advice.ifPresentOrElse(err::println, () -> failure.printStackTrace(err));
        return advice.isPresent() ? SetupException.EXIT_CODE : 1;
    }

    private static @Nullable Path configFile(String[] args) {
        for (int i = 0; i < args.length; i++) {
            if (args[i].startsWith("--config=")) {
                return Path.of(args[i].substring("--config=".length()));
            }
            if (args[i].equals("--config") && i + 1 < args.length) {
                return Path.of(args[i + 1]);
            }
        }
        return null;
    }
}
