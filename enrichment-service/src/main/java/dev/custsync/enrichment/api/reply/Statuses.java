package dev.custsync.enrichment.api.reply;

import dev.custsync.enrichment.api.http.Reply;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.CallFailedException.Kind;
import java.time.Duration;
import java.time.Instant;
import org.eclipse.jetty.http.HttpDateTime;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** What an HTTP status says about who is at fault. */
public final class Statuses {

    private static final Duration LONGEST_WAIT = Duration.ofDays(1);

    private Statuses() {}

    public static void requireSuccess(Reply reply) throws CallFailedException {
        int status = reply.status();
        if (HttpStatus.isSuccess(status)) {
            return;
        }
        String retryAfter = reply.header(HttpHeader.RETRY_AFTER);
        Kind kind = status == 503 && retryAfter != null ? Kind.THROTTLED : kindOf(status);
        throw new CallFailedException(
                kind,
                "the API has answered " + status + hint(status),
                retryAfter(retryAfter, reply.header(HttpHeader.DATE), Instant.now()));
    }

    static Kind kindOf(int status) {
        return switch (status) {
            case 429 -> Kind.THROTTLED;
            case 401, 402, 403, 407 -> Kind.UNAVAILABLE;
            default -> Kind.SUSPECT;
        };
    }

    private static String hint(int status) {
        return switch (status) {
            case 401 -> "; check the credentials";
            case 402, 403 -> "; check the credentials and the quota";
            case 404 -> "; check its url";
            case 405 -> "; check its method";
            case 413, 414, 431 -> "; check custsync.api.batch-size";
            default -> "";
        };
    }

    /** A date is measured from the server's own, so a clock that is off changes nothing. */
    static Duration retryAfter(@Nullable String header, @Nullable String serverDate, Instant now) {
        if (header == null) {
            return Duration.ZERO;
        }
        double millis;
        if (header.matches("\\d+(\\.\\d+)?")) {
            millis = Double.parseDouble(header) * 1_000;
        } else {
            long until = HttpDateTime.parseToEpoch(header);
            long from = serverDate == null ? -1 : HttpDateTime.parseToEpoch(serverDate);
            millis = (double) until - (from < 0 ? now.toEpochMilli() : from);
        }
        return Duration.ofMillis(Math.max(0, Math.min((long) millis, LONGEST_WAIT.toMillis())));
    }
}
