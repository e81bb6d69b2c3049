package dev.custsync.cli.demo;

import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.sandbox.database.Schema;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** The demo's settings file, and an environment in which nothing of the user's can point it at a real system. */
final class DemoSettings {

    private static final int USUAL_PORT = 8080;

    private DemoSettings() {}

    static Path write(Path folder, Schema schema, String kafka, String apiUrl) throws IOException {
        return Files.writeString(folder.resolve(SettingsFile.DEFAULT_NAME), """
                server.port: %d
                spring.datasource:
                  url: "%s"
                  username: "%s"
                  password: "%s"
                spring.kafka.bootstrap-servers: "%s"
                custsync:
                  api:
                    url: "%s"
                """.formatted(
                        port(), schema.jdbcUrl(), schema.username(), schema.password(), kafka, apiUrl));
    }

    static ConfigurableEnvironment isolated(Path file) {
        ConfigurableEnvironment environment = SettingsFile.load(file);
        environment.getPropertySources().remove(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME);
        environment.getPropertySources().remove(StandardEnvironment.SYSTEM_PROPERTIES_PROPERTY_SOURCE_NAME);
        environment
                .getPropertySources()
                .addFirst(new MapPropertySource(
                        "demo",
                        Map.of(
                                // Spring would also read an application.yml in the working directory.
                                "spring.config.location",
                                "optional:" + file.resolveSibling("none.yml").toUri(),
                                "logging.level.dev.custsync",
                                "warn")));
        return environment;
    }

    private static int port() throws IOException {
        try {
            return bindable(USUAL_PORT);
        } catch (IOException taken) {
            return bindable(0);
        }
    }

    private static int bindable(int port) throws IOException {
        try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
