package dev.custsync.enrichment.api.token;

import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;

import dev.custsync.enrichment.api.http.HttpCall;
import dev.custsync.enrichment.api.http.Reply;
import dev.custsync.enrichment.api.http.Transport;
import dev.custsync.enrichment.api.reply.ReplyParser;
import dev.custsync.enrichment.api.reply.Statuses;
import dev.custsync.enrichment.api.request.Escapes;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.runtime.settings.ApiSettings;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Holds the current token. One caller fetches the next; the others wait only if they have none to use. */
public final class Tokens {

    private static final Duration LONGEST_LIFE = Duration.ofDays(365);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

    private final ApiSettings.Token settings;
    private final HttpCall call;
    private final Transport transport;
    private final ReplyParser parser;
    private final LongSupplier clock;
    private final ReentrantLock fetching = new ReentrantLock();
    private volatile @Nullable Lease lease;

    // Guarded by the lock: after a failed fetch, callers get its failure until the pause is over.
    private @Nullable CallFailedException failure;
    private long pausedUntil;
    private Duration pause = FIRST_PAUSE;

    public Tokens(
            ApiSettings.Token settings, HttpCall call, Transport transport, ReplyParser parser, LongSupplier clock) {
        this.settings = settings;
        this.call = call;
        this.transport = transport;
        this.parser = parser;
        this.clock = clock;
    }

    public Lease current() throws CallFailedException, InterruptedException {
        Lease held = usable();
        if (held == null) {
            fetching.lockInterruptibly();
        } else if (!held.isDue(clock.getAsLong()) || !fetching.tryLock()) {
            return held;
        }
        try {
            held = usable();
            return held != null && !held.isDue(clock.getAsLong()) ? held : renew();
        } catch (CallFailedException e) {
            held = usable();
            if (held == null) {
                throw e;
            }
            return held;
        } finally {
            fetching.unlock();
        }
    }

    /** Notes that the API has refused a call, and returns whether its token may be the cause. */
    public boolean refused(Lease used, boolean unauthorized) {
        long now = clock.getAsLong();
        return used.refused(unauthorized, now) || !used.isUsable(now) || !used.equals(lease);
    }

    private @Nullable Lease usable() {
        Lease held = lease;
        return held != null && held.isUsable(clock.getAsLong()) ? held : null;
    }

    private Lease renew() throws CallFailedException, InterruptedException {
        if (failure != null && clock.getAsLong() - pausedUntil < 0) {
            throw failure;
        }
        try {
            Lease fresh = fetch();
            lease = fresh;
            failure = null;
            pause = FIRST_PAUSE;
            return fresh;
        } catch (CallFailedException e) {
            failure = new CallFailedException(
                    UNAVAILABLE, "no token could be fetched as custsync.api.token says: " + e.reason(), e.retryAfter());
            pausedUntil =
                    clock.getAsLong() + Math.max(pause.toNanos(), e.retryAfter().toNanos());
            pause = Duration.ofNanos(Math.min(2 * pause.toNanos(), LONGEST_PAUSE.toNanos()));
            throw failure;
        }
    }

    private Lease fetch() throws CallFailedException, InterruptedException {
        long asked = clock.getAsLong();
        try (Reply reply = transport.send(call)) {
            Statuses.requireSuccess(reply);
            JsonNode json = parser.parse(reply);
            JsonNode token = json.at(settings.at());
            if (!token.isString() || token.asString().isEmpty() || !Escapes.fitsHeader(token.asString())) {
                throw new CallFailedException(
                        UNAVAILABLE,
                        "the reply has no token at " + settings.at()
                                + "; check the credentials and custsync.api.token.at");
            }
            double seconds = json.at(settings.expiresInAt()).asDouble(0);
            Duration life = seconds > 0 && seconds < LONGEST_LIFE.toSeconds()
                    ? Duration.ofMillis((long) (seconds * 1_000))
                    : LONGEST_LIFE;
            return new Lease(token.asString(), asked, life, lease);
        }
    }
}
