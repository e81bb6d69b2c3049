package dev.custsync.enrichment.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.custsync.model.Messages;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** An HTTP server on loopback that answers as a test says, and keeps what it was asked. */
final class LocalServer implements AutoCloseable {

    interface Responder {
        void respond(Call call) throws Exception;
    }

    record Call(HttpExchange exchange, String method, URI uri, Headers headers, String body) {

        String header(String name) {
            return headers.getFirst(name);
        }

        List<String> query(String name) {
            return fields(uri.getRawQuery(), name);
        }

        List<String> form(String name) {
            return fields(body, name);
        }

        JsonNode json() {
            return Messages.JSON.readTree(body);
        }

        Call with(String header, String value) {
            exchange.getResponseHeaders().set(header, value);
            return this;
        }

        void reply(int status, String text) throws IOException {
            reply(status, text.getBytes(UTF_8));
        }

        void reply(int status, byte[] bytes) throws IOException {
            exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
            exchange.getResponseBody().write(bytes);
        }

        private static List<String> fields(String encoded, String name) {
            return Stream.of(String.valueOf(encoded).split("&", -1))
                    .filter(field -> field.startsWith(name + "="))
                    .map(field -> URLDecoder.decode(field.substring(name.length() + 1), UTF_8))
                    .toList();
        }
    }

    final List<Call> calls = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;
    private volatile Responder responder = call -> call.reply(200, "[]");

    static {
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    LocalServer() {
        this(null);
    }

    LocalServer(HttpsConfigurator tls) {
        try {
            InetSocketAddress address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            server = tls == null ? HttpServer.create(address, 512) : HttpsServer.create(address, 512);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (server instanceof HttpsServer https) {
            https.setHttpsConfigurator(tls);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    private void handle(HttpExchange exchange) throws IOException {
        Call call = new Call(
                exchange,
                exchange.getRequestMethod(),
                exchange.getRequestURI(),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        calls.add(call);
        try (exchange) {
            responder.respond(call);
        } catch (Exception e) {
            throw new IOException(e);
        }
    }

    void answers(Responder responder) {
        this.responder = responder;
    }

    void answers(int status, String body) {
        answers(call -> call.reply(status, body));
    }

    Call last() {
        return calls.get(calls.size() - 1);
    }

    String base() {
        return (server instanceof HttpsServer ? "https" : "http") + "://127.0.0.1:"
                + server.getAddress().getPort();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
