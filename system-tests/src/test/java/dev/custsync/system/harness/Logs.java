package dev.custsync.system.harness;

import static java.util.Objects.requireNonNullElse;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Supplier;

/** Sends what is logged in this JVM to the file of the test that started the thread. */
public final class Logs extends UnsynchronizedAppenderBase<ILoggingEvent> {

    private static final ThreadLocal<Path> FILE = new InheritableThreadLocal<>();

    /** From now on, for this thread and those that it starts. */
    static void sendTo(Path file) {
        FILE.set(file);
    }

    /** For servers that outlive the test which happens to start them. */
    static <T> T unattributed(Supplier<T> start) {
        Path file = FILE.get();
        FILE.remove();
        try {
            return start.get();
        } finally {
            FILE.set(file);
        }
    }

    @Override
    protected void append(ILoggingEvent event) {
        String line = "%s %-5s [%s] %s%n%s"
                .formatted(
                        event.getInstant(),
                        event.getLevel(),
                        event.getThreadName(),
                        event.getFormattedMessage(),
                        ThrowableProxyUtil.asString(event.getThrowableProxy()));
        try {
            Files.writeString(
                    requireNonNullElse(FILE.get(), Path.of("target", "shared-servers.log")),
                    line,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
