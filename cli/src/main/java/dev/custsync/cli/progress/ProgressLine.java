package dev.custsync.cli.progress;

import java.io.Console;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** One line that rewrites itself on a terminal. Anywhere else it becomes a plain line now and then, when it has changed. */
public final class ProgressLine implements AutoCloseable {

    private static final Duration ON_TERMINAL = Duration.ofSeconds(1);
    private static final Duration ELSEWHERE = Duration.ofSeconds(10);

    /** Clears the line, and writes without wrapping, since a wrapped line could not be rewritten. */
    private static final String REWRITE = "\r\033[K\033[?7l%s\033[?7h";

    private final PrintWriter out;
    private final boolean terminal = isTerminal();
    private String shown = "";
    private long shownAt;

    public ProgressLine(PrintWriter out) {
        this.out = out;
    }

    /** How often a new text is of use. */
    public Duration interval() {
        return terminal ? ON_TERMINAL : ELSEWHERE;
    }

    public synchronized void show(String text) {
        if (terminal) {
            out.printf(REWRITE, text).flush();
            shown = text;
        } else if (!text.equals(shown) && (shown.isEmpty() || System.nanoTime() - shownAt >= ELSEWHERE.toNanos())) {
            out.println(text);
            shown = text;
            shownAt = System.nanoTime();
        }
    }

    /** From now on, whatever is written to standard output first clears the line. */
    void giveWayToLog() {
        if (terminal) {
            System.setOut(new PrintStream(System.out, true, StandardCharsets.UTF_8) {
                @Override
                public void write(byte[] bytes, int offset, int length) {
                    ProgressLine.this.close();
                    super.write(bytes, offset, length);
                }
            });
        }
    }

    /** Makes room for other output. The line can be shown again afterwards. */
    @Override
    public synchronized void close() {
        if (terminal && !shown.isEmpty()) {
            out.printf(REWRITE, "").flush();
        }
        shown = "";
    }

    /** From Java 22 to 24 there is a console even without a terminal, and only a newer method tells. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean isTerminal() {
        Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
