package dev.custsync.benchmarks.trial;

import dev.custsync.sandbox.host.AtExit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A process that the benchmark started, with its output in a file. It does not outlive the benchmark. */
public final class Child implements AutoCloseable {

    /** Those of the {@code custsync} launcher. On two cores the peers too are faster without the second compiler. */
    private static final List<String> JVM_FLAGS = List.of(
            "-Xmx512m",
            "-XX:+UseSerialGC",
            "-XX:NewRatio=1",
            "-XX:MetaspaceSize=192m",
            "-Dfile.encoding=UTF-8",
            "-XX:TieredStopAtLevel=" + (Runtime.getRuntime().availableProcessors() <= 2 ? 1 : 4));

    private final Process process;
    private final Path log;
    private final CpuClock cpu;

    private Child(Process process, Path log) {
        this.process = process;
        this.log = log;
        this.cpu = new CpuClock(process.toHandle());
    }

    static Child start(Path log, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            return AtExit.close(new Child(process, log));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> java(String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(JVM_FLAGS);
        command.addAll(List.of(arguments));
        return command;
    }

    static List<String> main(Class<?> type, String... arguments) {
        List<String> command = java("-cp", System.getProperty("java.class.path"), type.getName());
        command.addAll(List.of(arguments));
        return command;
    }

    CpuClock cpu() {
        return cpu;
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** The rest of the first line that starts like this. */
    Optional<String> said(String start) {
        return output().lines()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .findFirst();
    }

    public String awaitLine(String start) {
        return Waiting.until("a line \"" + start + "\" in " + log, List.of(this), () -> said(start));
    }

    public void awaitSuccess() {
        Waiting.until(
                "the end of the process behind " + log,
                List.of(),
                () -> Optional.of(this).filter(child -> !isAlive()));
        if (process.exitValue() != 0) {
            throw failure();
        }
    }

    IllegalStateException failure() {
        return new IllegalStateException("exit code " + process.exitValue() + " ("
                + output().lines().findFirst().orElse("no output") + "); see " + log);
    }

    private String output() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Its data is thrown away, so there is nothing for a clean stop to save. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
