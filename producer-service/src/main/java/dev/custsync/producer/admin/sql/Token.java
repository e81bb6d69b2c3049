package dev.custsync.producer.admin.sql;

import java.util.Locale;
import java.util.stream.Stream;

/**
 * One token of an operator's SQL, and the spacing before it.
 *
 * @param depth the parentheses around it; a parenthesis itself counts as outside
 */
public record Token(Kind kind, String text, int depth, boolean spaced) {

    public enum Kind {
        WORD,
        /** In quotes or backticks. */
        QUOTED,
        NUMBER,
        /** Such as {@code :from}. */
        PLACEHOLDER,
        SYMBOL
    }

    /** Whether it is one of these keywords or symbols. */
    public boolean is(String... words) {
        return kind != Kind.QUOTED && Stream.of(words).anyMatch(upperCase()::equals);
    }

    /** Only ASCII letters change, as in the server's own search for keywords. */
    String upperCase() {
        return text.chars().allMatch(c -> c < 128) ? text.toUpperCase(Locale.ROOT) : text;
    }

    /** Without its backticks. */
    public String name() {
        return text.startsWith("`") ? text.substring(1, text.length() - 1).replace("``", "`") : text;
    }
}
