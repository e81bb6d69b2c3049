package dev.custsync.system.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.host.AtExit;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;

/**
 * Stands in for a container engine: it runs a container's command as a plain process, with only its own environment
 * and files. Addresses become loopback ones, and paths lead into the image's folder.
 */
final class Engine {

    /** Where every image listens. */
    static final String PORT = "8080";

    private final Installation it;
    private final Map<String, String> addresses = new HashMap<>();

    Engine(Installation it) {
        this.it = it;
    }

    /** Containers that start from now on reach this loopback port where they name the address. */
    void route(String address, int port) {
        addresses.put(address, (address.contains("://") ? "http://" : "") + Loopback.HOST + ":" + port);
    }

    Running start(Container container) throws IOException {
        return new Running(container, Loopback.freePort());
    }

    /** Runs a container to its end, and returns what it printed. */
    String complete(Container container) throws IOException {
        return start(container).awaitSuccess();
    }

    /** As in the network namespace of another container. */
    String completeBeside(Running other, Container container) throws IOException {
        return new Running(container, other.port).awaitSuccess();
    }

    final class Running implements Replica {

        private final Container container;
        private final Image image;
        private final int port;
        private final Path mounts;
        private final Path log;
        private final Process process;

        private Running(Container container, int port) throws IOException {
            this.container = container;
            this.image = Image.of(container.image());
            this.port = port;
            this.mounts = it.newFile(container.name());
            this.log = it.newFile(container.name() + ".log");
            Files.createDirectories(Path.of(mounts + image.workingFolder));
            for (Map.Entry<String, String> file : container.files().entrySet()) {
                Files.writeString(Path.of(mounts + file.getKey()), local(file.getValue()));
            }
            List<String> entrypoint = container.entrypoint().isEmpty() ? image.entrypoint : container.entrypoint();
            process = exec(Stream.concat(entrypoint.stream(), container.arguments().stream()), log);
            it.closing(AtExit.close(() -> process.destroyForcibly().onExit().join()));
        }

        @Override
        public int port() {
            return port;
        }

        /** Waits until every probe and health check that the container has succeeds. */
        Running awaitHealthy() {
            assertThat(container.probePaths().size() + container.healthCommand().size())
                    .as("checks of " + container.name())
                    .isPositive();
            Patience.await()
                    .failFast(
                            () -> assertThat(process.isAlive()).as(this::output).isTrue())
                    .ignoreExceptionsInstanceOf(IOException.class)
                    .untilAsserted(this::requireHealthy);
            return this;
        }

        private void requireHealthy() throws IOException, InterruptedException {
            for (String path : container.probePaths()) {
                assertThat(get(path).statusCode()).as(path).isEqualTo(200);
            }
            if (!container.healthCommand().isEmpty()) {
                assertThat(exitCodeOf(container.healthCommand()))
                        .as(container.healthCommand().toString())
                        .isZero();
            }
        }

        /** Runs another command in this container. */
        int exitCodeOf(List<String> command) throws IOException {
            return exec(command.stream(), Path.of(log + ".exec"))
                    .onExit()
                    .join()
                    .exitValue();
        }

        /** Sends SIGTERM, and requires that it ends, having written nothing beside its read-only files. */
        @Override
        public void stop() {
            process.destroy();
            Patience.await().until(() -> !process.isAlive());
            assertThat(Path.of(mounts + image.workingFolder).toFile().list())
                    .hasSize(container.files().size());
        }

        String output() {
            return Assertions.contentOf(log.toFile());
        }

        private String awaitSuccess() {
            Patience.await().until(() -> !process.isAlive());
            assertThat(process.exitValue()).as(this::output).isZero();
            return output();
        }

        private Process exec(Stream<String> command, Path output) throws IOException {
            // env looks the program up on the container's PATH.
            ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of("env"), command.map(this::local))
                            .toList())
                    .directory(Path.of(mounts + image.workingFolder).toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            Map<String, String> environment = builder.environment();
            environment.clear();
            environment.putAll(image.environment);
            environment.putAll(container.environment());
            environment.replaceAll((name, value) -> local(value));
            environment.put("PATH", Project.PATH);
            if (container.memoryLimit() > 0) {
                environment.put("JAVA_TOOL_OPTIONS", "-XX:MaxRAM=" + container.memoryLimit());
            }
            return builder.start();
        }

        private String local(String text) {
            if (text.equals(PORT)) {
                return Integer.toString(port);
            }
            if (text.startsWith("/app/")) {
                return image.root + text;
            }
            String local = text.replace("0.0.0.0", Loopback.HOST);
            for (Map.Entry<String, String> address : addresses.entrySet()) {
                local = local.replace(address.getKey(), address.getValue());
            }
            assertThat(local).as("an address with no route").doesNotContain("example.com");
            return local;
        }
    }
}
