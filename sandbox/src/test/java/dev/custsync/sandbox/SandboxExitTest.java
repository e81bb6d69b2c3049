package dev.custsync.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.custsync.sandbox.database.Schema;
import dev.custsync.sandbox.host.AtExit;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class SandboxExitTest {
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anInterruptedProgramStopsBeforeItsServersAndLeavesNoProcessOrFile(@TempDir Path folder) throws Exception {
        Path temp = Files.createDirectory(
                folder.resolve("a long name with spaces ".repeat(5).strip()));
        Path output = folder.resolve("output");
        Process program = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + temp,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Program.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        List<ProcessHandle> servers;
        try {
            await().atMost(Duration.ofMinutes(3))
                    .until(() -> !program.isAlive() || Files.readString(output).contains("ready"));
            assertThat(output).content().contains("ready");
            servers = program.descendants().toList();
            for (ProcessHandle server : servers) {
                new ProcessBuilder("sh", "-c", "kill -INT " + server.pid())
                        .start()
                        .waitFor();
            }
        } finally {
            // SIGTERM takes the same path as SIGINT, which a build started in the background ignores.
            program.destroy();
            program.waitFor();
        }

        assertThat(output).content().contains("the database still says 42");
        assertThat(servers.stream().filter(ProcessHandle::isAlive)).isEmpty();
        assertThat(temp).isEmptyDirectory();
    }

    public static final class Program {
        private Program() {}

        public static void main(String[] args) throws InterruptedException {
            Schema schema = Sandbox.database().newSchema();
            Sandbox.kafka();
            AtExit.close(() -> System.out.println("the database still says " + schema.count("SELECT 42")));
            System.out.println("ready");
            Thread.currentThread().join();
        }
    }
}
