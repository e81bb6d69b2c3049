package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.CustomerApi;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

class TransportTest extends ClientFixture {

    private static final String ONE = json("[{'custId':'a','v':'北京'}]");

    @Test
    void aBodyThatStallsEndsAtTheTimeout() {
        server.answers(call -> {
            call.exchange().sendResponseHeaders(200, 0);
            call.exchange().getResponseBody().write('[');
            call.exchange().getResponseBody().flush();
            new CountDownLatch(1).await();
        });
        CustomerApi api = client("timeout=1s");

        CallFailedException failure = failure(api, "a");

        assertThat(failure.kind()).isEqualTo(SUSPECT);
        assertThat(failure.reason()).contains("custsync.api.timeout");
    }

    @Test
    void manyBodiesThatNeverEndStopAtTheSizeLimitAndGiveTheirMemoryBack() throws Exception {
        server.answers(call -> {
            call.exchange().sendResponseHeaders(200, 0);
            byte[] spaces = " ".repeat(16_384).getBytes(UTF_8);
            while (!Thread.currentThread().isInterrupted()) {
                call.exchange().getResponseBody().write(spaces);
            }
        });
        CustomerApi api = client("timeout=2m");
        Callable<String> call = () -> failure(api, "a").reason();
        ExecutorService threads = Executors.newFixedThreadPool(24);

        for (Future<String> reason : threads.invokeAll(Collections.nCopies(24, call))) {
            assertThat(reason.get()).contains("larger than 2048KB", "custsync.api.max-reply-size");
        }
        threads.shutdown();
        server.answers(200, ONE + " ".repeat(2_000_000));
        assertThat(outcomes(api, "/v", "a")).isEqualTo(Map.of("a", "北京"));
    }

    @Test
    void gzipIsReadAndTheLimitHoldsForWhatItUnpacksTo() throws Exception {
        CustomerApi api = client();
        server.answers(call -> call.with("Content-Encoding", "gzip").reply(200, gzip(ONE)));
        assertThat(outcomes(api, "/v", "a")).isEqualTo(Map.of("a", "北京"));

        server.answers(call -> call.with("Content-Encoding", "gzip").reply(200, gzip(ONE + " ".repeat(20 << 20))));
        assertThat(failure(api, "a").reason()).contains("custsync.api.max-reply-size");
    }

    @Test
    void anErrorStatusCountsEvenIfItsPageIsTooLarge() {
        server.answers(429, "x".repeat(5_000));

        assertThat(failure(client("max-reply-size=1KB"), "a").kind()).isEqualTo(CallFailedException.Kind.THROTTLED);
    }

    @Test
    void aKeptConnectionThatTheServerDropsIsReplacedUnnoticed() throws Exception {
        Set<InetSocketAddress> seen = ConcurrentHashMap.newKeySet();
        server.answers(call -> {
            if (!seen.add(call.exchange().getRemoteAddress())) {
                throw new IOException("one request per connection");
            }
            call.reply(200, ONE);
        });
        CustomerApi api = client();

        for (int i = 0; i < 10; i++) {
            assertThat(outcomes(api, "/v", "a")).isEqualTo(Map.of("a", "北京"));
        }
        assertThat(server.calls).hasSizeGreaterThan(10);
    }

    @Test
    void aNewConnectionThatIsDroppedIsAnOutageAndIsNotTriedAgain() {
        server.answers(call -> {
            throw new IOException("no reply");
        });

        assertThat(failure(client(), "a").kind()).isEqualTo(UNAVAILABLE);
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void aRefusedConnectionIsAnOutageWhoseReasonHoldsNoPartOfTheAddress() throws IOException {
        Socket notListening = closing(new Socket());
        notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));

        CallFailedException failure =
                failure(client("url=http://127.0.0.1:" + notListening.getLocalPort() + "/?key=s3cret&i={ids}"), "a");

        assertThat(failure.kind()).isEqualTo(UNAVAILABLE);
        assertThat(failure.reason()).isEqualTo("the API refuses connections; check its url");
    }

    @Test
    void aRedirectToAnotherServerIsNotFollowed() {
        LocalServer other = closing(new LocalServer());
        server.answers(call -> call.with("Location", other.base() + "/c").reply(307, ""));

        CallFailedException failure = failure(client("headers.X-Api-Key=s3cret"), "a");

        assertThat(failure.kind()).isEqualTo(UNAVAILABLE);
        assertThat(failure.reason()).contains("307", "redirect");
        assertThat(other.calls).isEmpty();
    }

    @Test
    void aRedirectOnTheSameServerIsFollowedButNotInCircles() throws Exception {
        CustomerApi api = client("headers.X-Api-Key=s3cret");
        server.answers(call -> {
            if (call.uri().getPath().equals("/v2")) {
                call.reply(200, ONE);
            } else {
                call.with("Location", "/v2?ids=a").reply(301, "");
            }
        });
        assertThat(outcomes(api, "/v", "a")).isEqualTo(Map.of("a", "北京"));
        assertThat(server.last().header("X-Api-Key")).isEqualTo("s3cret");

        server.answers(call -> call.with("Location", "/again").reply(302, ""));
        assertThat(failure(api, "a").kind()).isEqualTo(UNAVAILABLE);
    }

    @Test
    void cookiesAreNotKept() throws Exception {
        server.answers(call -> call.with("Set-Cookie", "session=1; Path=/").reply(200, ONE));
        CustomerApi api = client();

        api.ask(customers("a"));
        api.ask(customers("a"));

        assertThat(server.last().header("Cookie")).isNull();
    }

    @Test
    void anInterruptEndsACall() {
        server.answers(call -> new CountDownLatch(1).await());
        CustomerApi api = client("timeout=5m");
        Thread caller = new Thread(new FutureTask<>(() -> api.ask(customers("a"))));
        caller.start();
        await().until(() -> !server.calls.isEmpty());

        caller.interrupt();

        await().until(() -> !caller.isAlive());
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
