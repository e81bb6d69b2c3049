package dev.custsync.sandbox.host;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.testcontainers.DockerClientFactory;

/** What this machine has that can run a database. */
public final class Installed {
    private Installed() {}

    /** The first MySQL or MariaDB server on the PATH. */
    public static Optional<Path> mysqld() {
        return onPath("mysqld", "mariadbd", "mysqld.exe");
    }

    /** The first program on PATH with one of these names. */
    public static Optional<Path> onPath(String... names) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", ""))
                .filter(folder -> !folder.isBlank())
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(file -> file.isFile() && file.canExecute())
                .map(File::toPath)
                .findFirst();
    }

    /** Whether the servers should run in containers: there is no {@code mysqld}, but there is an engine. */
    public static boolean onlyDocker() {
        return mysqld().isEmpty()
                && signsOfDocker()
                && DockerClientFactory.instance().isDockerAvailable();
    }

    /** Testcontainers takes seconds and logs errors to find no engine, so it is asked only where one may be. */
    private static boolean signsOfDocker() {
        String home = System.getProperty("user.home");
        return System.getenv("DOCKER_HOST") != null
                || Stream.of(
                                Path.of("/var/run/docker.sock"),
                                Path.of(System.getenv().getOrDefault("XDG_RUNTIME_DIR", home), "docker.sock"),
                                Path.of(home, ".docker", "run", "docker.sock"),
                                Path.of(home, ".docker", "desktop"),
                                Path.of(home, ".testcontainers.properties"))
                        .anyMatch(Files::exists);
    }
}
