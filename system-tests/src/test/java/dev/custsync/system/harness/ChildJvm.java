package dev.custsync.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.host.AtExit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Java program in a process of its own, with its output in a file. It does not outlive this JVM. */
public final class ChildJvm implements Replica, AutoCloseable {

    /** A small heap, and the compiler and collector that start soonest. */
    private static final List<String> OPTIONS =
            List.of("-Xmx256m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:+ExitOnOutOfMemoryError");

    private final Process process;
    private final Path output;
    private final int port;
    private volatile boolean frozen;

    /** {@code arguments} follow the word {@code java}; {@code port} is the one that they make it listen on. */
    public ChildJvm(List<String> arguments, Path output, int port) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(OPTIONS);
        if (Runtime.version().feature() >= 23) {
            // As the launcher does, for the embedded broker.
            command.add("--sun-misc-unsafe-memory-access=allow");
        }
        command.addAll(arguments);
        this.output = output;
        this.port = port;
        try {
            this.process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        AtExit.close(this);
    }

    @Override
    public int port() {
        return port;
    }

    public long pid() {
        return process.pid();
    }

    public ChildJvm awaitReady() {
        Patience.await()
                .failFast(() -> assertThat(isRunning()).as(this::output).isTrue())
                .until(this::isReady);
        return this;
    }

    public boolean isRunning() {
        return process.isAlive();
    }

    /** Sends SIGTERM. */
    @Override
    public void stop() {
        if (frozen) {
            thaw();
        }
        process.destroy();
        awaitExit();
    }

    /** Sends SIGKILL. */
    public void kill() {
        process.destroyForcibly().onExit().join();
        frozen = false;
    }

    public void freeze() {
        signal("STOP");
        frozen = true;
    }

    public void thaw() {
        signal("CONT");
        frozen = false;
    }

    /** Returns the exit code. */
    public int awaitExit() {
        Patience.await().until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Both streams, so far. */
    public String output() {
        try {
            return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        kill();
    }

    private void signal(String name) {
        try {
            if (process.isAlive()) {
                Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
                assertThat(kill.onExit().join().exitValue()).isZero();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
