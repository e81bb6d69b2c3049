package dev.custsync.writer.store;

import com.mysql.cj.jdbc.exceptions.PacketTooBigException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a failed transaction says about its rows. */
enum Failure {
    DEADLOCK,
    /** A statement that waits for no lock has met one. */
    LOCKED,
    /** A statement gave up waiting for a lock. */
    TIMED_OUT,
    /** The server takes no row with some value in it. */
    REFUSED,
    READ_ONLY,
    /** Anything else, which is no customer's fault. */
    OUTAGE;

    private static final Pattern COLUMN = Pattern.compile(
            "(?s).*olumn (?:`[^`]*`\\.)*['`](?:[^'`.]*\\.)?([^'`]+)['`](?: at row \\d+| cannot be null|\\.)$");
    private static final Pattern KEY = Pattern.compile("(?s).* for key '(?:[^'.]*\\.)?([^']+)'$");
    private static final Pattern CONSTRAINT = Pattern.compile("(?is).*?constraint ['`]([^'`]+)['`].*");

    static Failure of(Throwable failure) {
        return cause(failure).map(Failure::classify).orElse(OUTAGE);
    }

    private static Failure classify(SQLException cause) {
        if (cause instanceof PacketTooBigException) {
            return REFUSED;
        }
        return switch (cause.getErrorCode()) {
            case 1213, 1020 -> DEADLOCK;
            case 3572 -> LOCKED;
            case 1205 -> TIMED_OUT;
            case 1290, 1792, 1836 -> READ_ONLY;
            // A duplicate; NULL, range, length, date or character; row size; a foreign key; a trigger; JSON; a check.
            case 1062, 1048, 1264, 1265, 1292, 1366, 1406, 1118, 1451, 1452, 1644, 3140, 3157, 3819, 4025 -> REFUSED;
            // An id that cannot be converted for a comparison.
            case 1267, 1270, 1271, 3854, 3988 -> REFUSED;
            // MariaDB calls a used-up AUTO_INCREMENT an error in the data.
            case 167 -> OUTAGE;
            // A function that a generated column or a trigger calls; or any other error in the data, or from a trigger.
            case 1411 -> REFUSED;
            default -> String.valueOf(cause.getSQLState()).matches("(22|23|45)...") ? REFUSED : OUTAGE;
        };
    }

    /** The unique key that a duplicate has met. */
    static Optional<String> duplicateKey(Throwable failure) {
        return named(KEY, failure);
    }

    /** Why the server refused a row, without the values that its own message quotes. */
    static String reason(Throwable failure) {
        SQLException cause = cause(failure).orElseThrow();
        if (cause instanceof PacketTooBigException) {
            return "the answer is larger than the server's max_allowed_packet";
        }
        String refusal = "refused by the database with error " + cause.getErrorCode();
        return duplicateKey(failure)
                .map(key -> "unique key " + key + ": another row has the same value")
                .or(() -> named(COLUMN, failure).map(column -> "column " + column + ": " + refusal))
                .or(() -> named(CONSTRAINT, failure).map(constraint -> "constraint " + constraint + ": " + refusal))
                .orElse(refusal);
    }

    private static Optional<String> named(Pattern pattern, Throwable failure) {
        return cause(failure)
                .map(cause -> pattern.matcher(String.valueOf(cause.getMessage())))
                .filter(Matcher::matches)
                .map(matcher -> matcher.group(1));
    }

    private static Optional<SQLException> cause(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(SQLException.class::isInstance)
                .map(SQLException.class::cast)
                .findFirst();
    }
}
