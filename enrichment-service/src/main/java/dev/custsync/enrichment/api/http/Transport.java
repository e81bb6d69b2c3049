package dev.custsync.enrichment.api.http;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import dev.custsync.model.api.CallFailedException;
import dev.custsync.runtime.settings.ApiSettings;
import java.io.IOException;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import javax.net.ssl.SSLException;
import org.eclipse.jetty.client.BytesRequestContent;
import org.eclipse.jetty.client.Connection;
import org.eclipse.jetty.client.HttpClient;
import org.eclipse.jetty.client.Request;
import org.eclipse.jetty.client.Result;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.util.component.LifeCycle;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;

/** Gets one reply for one call, within {@code api.timeout} for everything that this takes. */
public final class Transport implements AutoCloseable {

    private static final long MEMORY_FOR_LARGE_REPLIES = 16 << 20;
    private static final int MOST_REDIRECTS = 3;
    private static final int MOST_STALE_CONNECTIONS = 3;

    /** How far a request got. */
    private enum Reach {
        NOWHERE,
        NEW_CONNECTION,
        USED_CONNECTION
    }

    private final ApiSettings settings;
    private final HttpClient client;
    private final Semaphore largeReplies;
    private final Set<Connection> used = Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    public Transport(ApiSettings settings, @Nullable SslBundle ssl) {
        this.settings = settings;
        long permits = MEMORY_FOR_LARGE_REPLIES / settings.maxReplySize().toBytes();
        this.largeReplies = new Semaphore((int) Math.max(1, permits), true);
        this.client = JettyClients.start(settings, ssl);
    }

    /** A reply of any status, which the caller closes. */
    public Reply send(HttpCall first) throws CallFailedException, InterruptedException {
        long deadline = System.nanoTime() + settings.timeout().toNanos();
        HttpCall call = first;
        for (int redirects = 0; ; redirects++) {
            Reply reply = exchange(call, deadline);
            if (!HttpStatus.isRedirection(reply.status())) {
                return reply;
            }
            reply.close();
            call = redirects < MOST_REDIRECTS ? redirected(call, reply) : null;
            if (call == null) {
                throw new CallFailedException(
                        UNAVAILABLE,
                        "the API has answered " + reply.status()
                                + ", a redirect that is not followed; put the final address in the settings");
            }
        }
    }

    /** The same call at its new address, unless that is on another server or the method would have to change. */
    private static @Nullable HttpCall redirected(HttpCall call, Reply reply) {
        String location = reply.header(HttpHeader.LOCATION);
        if (location == null || (!call.method().equals("GET") && reply.status() < 307)) {
            return null;
        }
        URI target;
        try {
            target = call.uri().resolve(location);
        } catch (IllegalArgumentException e) {
            return null;
        }
        boolean sameServer = call.uri().getScheme().equalsIgnoreCase(target.getScheme())
                && call.uri().getRawAuthority().equalsIgnoreCase(target.getRawAuthority());
        return sameServer ? new HttpCall(call.method(), target, call.headers(), call.body()) : null;
    }

    private Reply exchange(HttpCall call, long deadline) throws CallFailedException, InterruptedException {
        for (int stale = 0; ; stale++) {
            AtomicReference<Reach> reach = new AtomicReference<>(Reach.NOWHERE);
            Reply reply = new Reply(settings.maxReplySize().toBytes(), largeReplies, deadline);
            Request request = request(call)
                    .onRequestBegin(begun ->
                            reach.set(used.add(begun.getConnection()) ? Reach.NEW_CONNECTION : Reach.USED_CONNECTION))
                    .onResponseContent(reply::append);
            Throwable failure = await(request, reply, deadline);
            if (failure == null) {
                return reply;
            }
            reply.close();
            int status = reply.status();
            if (status >= 300) {
                // The status says all that matters, whatever became of the body.
                return reply;
            }
            // A server may close a kept connection at any moment, and then has not read the request.
            boolean wasStale = status == 0 && reach.get() == Reach.USED_CONNECTION && failure instanceof IOException;
            if (!wasStale || stale == MOST_STALE_CONNECTIONS) {
                throw explain(failure, requireNonNull(reach.get()), status);
            }
        }
    }

    private Request request(HttpCall call) {
        Request request = client.newRequest(call.uri())
                .method(call.method())
                .idleTimeout(settings.timeout().toMillis(), TimeUnit.MILLISECONDS)
                .headers(fields -> call.headers().forEach(fields::put));
        return call.body() == null
                ? request
                : request.body(new BytesRequestContent(call.body().getBytes(StandardCharsets.UTF_8)));
    }

    private static @Nullable Throwable await(Request request, Reply reply, long deadline) throws InterruptedException {
        request.timeout(Math.max(1, TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime())), TimeUnit.MILLISECONDS)
                .send(reply.result()::complete);
        try {
            Result result = reply.result().get();
            return result.getResponseFailure();
        } catch (InterruptedException e) {
            var unused = request.abort(e);
            reply.close();
            throw e;
        } catch (ExecutionException e) {
            throw new IllegalStateException("A result is never exceptional", e);
        }
    }

    /** In our own words: the library's messages quote the address and the headers. */
    private CallFailedException explain(Throwable failure, Reach reach, int status) {
        if (failure instanceof Reply.TooLargeException) {
            return new CallFailedException(
                    SUSPECT,
                    "the API's reply is larger than " + settings.maxReplySize().toKilobytes()
                            + "KB; check custsync.api.max-reply-size");
        }
        if (failure instanceof TimeoutException && reach != Reach.NOWHERE) {
            return new CallFailedException(
                    SUSPECT,
                    "the API has not answered within " + settings.timeout().toMillis()
                            + "ms; check custsync.api.timeout");
        }
        if (status != 0) {
            return new CallFailedException(SUSPECT, "the API's reply broke off or is damaged");
        }
        String reason;
        if (failure instanceof SSLException) {
            reason = "TLS with the API has failed; check its certificate and custsync.api.ssl-bundle";
        } else if (failure instanceof UnknownHostException) {
            reason = "the API's host name is unknown; check its url";
        } else if (failure instanceof ConnectException) {
            reason = "the API refuses connections; check its url";
        } else if (failure instanceof SocketTimeoutException || reach == Reach.NOWHERE) {
            reason = "the API cannot be reached; check its url and the network";
        } else {
            reason = "the API has closed the connection without an HTTP reply";
        }
        return new CallFailedException(UNAVAILABLE, reason);
    }

    @Override
    public void close() {
        LifeCycle.stop(client);
    }
}
