package dev.custsync.cli.client;

import dev.custsync.model.Messages;
import dev.custsync.runtime.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Writer;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Calls the admin API. It uses the JDK's oldest HTTP client, which starts in a fraction of the newer one's time. */
final class AdminClient {

    /** The command has failed, for a reason that the message gives. */
    static final class Failure extends RuntimeException {

        final int exitCode;
        final boolean passing;

        /** @param passing a restart or an outage may be the cause */
        Failure(String message, int exitCode, boolean passing) {
            super(message);
            this.exitCode = exitCode;
            this.passing = passing;
        }
    }

    /** A reply's JSON as it came, and as an object. */
    record Answer<T>(String json, T value) {}

    private static final int CONNECT_MILLIS = 3_000;
    private static final int SILENCE_MILLIS = 30_000;

    private final URI base;
    private final String token;

    AdminClient(URI base, String token) {
        this.base = base;
        this.token = token;
    }

    <T> Answer<T> get(String path, Class<T> type) {
        return call(path, null, type);
    }

    <T> Answer<T> post(String path, Map<String, ?> body, Class<T> type) {
        return call(path, body, type);
    }

    void download(String path, Writer out) {
        try (InputStream body = open(path, null)) {
            new InputStreamReader(body, StandardCharsets.UTF_8).transferTo(out);
            out.flush();
        } catch (IOException e) {
            throw unanswered(e);
        }
    }

    private <T> Answer<T> call(String path, @Nullable Map<String, ?> request, Class<T> type) {
        try (InputStream body = open(path, request)) {
            String json = new String(body.readAllBytes(), StandardCharsets.UTF_8).strip();
            if (json.startsWith("{\"error\":")) {
                throw new Failure(errorIn(json).orElse(json), 1, false);
            }
            return new Answer<>(json, Messages.JSON.readValue(json, type));
        } catch (IOException e) {
            throw unanswered(e);
        } catch (JacksonException e) {
            throw stranger("its reply is not what this release expects");
        }
    }

    private InputStream open(String path, @Nullable Map<String, ?> request) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) base.resolve("api/" + path).toURL().openConnection();
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setReadTimeout(SILENCE_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Accept", "*/*");
        if (!token.isEmpty()) {
            connection.setRequestProperty("Authorization", "Bearer " + token);
        }
        if (request != null) {
            byte[] body = Messages.JSON.writeValueAsBytes(request);
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            // Streaming keeps the client from silently repeating a POST, which could start a run twice.
            connection.setFixedLengthStreamingMode(body.length);
            try (OutputStream out = connection.getOutputStream()) {
                out.write(body);
            }
        }
        int status = connection.getResponseCode();
        if (status != HttpURLConnection.HTTP_OK) {
            throw refusal(status, connection.getErrorStream());
        }
        return connection.getInputStream();
    }

    private Failure refusal(int status, @Nullable InputStream body) throws IOException {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return new Failure(
                    "The producer at " + base + (token.isEmpty() ? " needs a token" : " has refused the token")
                            + ". Set its token as custsync.admin-token in the settings, or as the variable CUSTSYNC_ADMIN_TOKEN.",
                    SetupException.EXIT_CODE,
                    false);
        }
        boolean usage =
                status == HttpURLConnection.HTTP_BAD_REQUEST || status == HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
        return errorIn(body == null ? "" : new String(body.readAllBytes(), StandardCharsets.UTF_8))
                .map(error -> new Failure(error, usage ? SetupException.EXIT_CODE : 1, status >= 500))
                .orElseGet(() -> stranger("it has answered " + status));
    }

    /** Other services' errors, such as Spring's own, have further fields. */
    private static Optional<String> errorIn(String json) {
        try {
            JsonNode body = Messages.JSON.readTree(json);
            return body.size() == 1 ? body.path("error").stringValueOpt() : Optional.empty();
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    private Failure stranger(String sign) {
        return new Failure(
                base + " does not seem to be a custsync producer: " + sign
                        + ". Check --url, or server.port in the settings.",
                1,
                true);
    }

    private Failure unanswered(IOException cause) {
        return new Failure(
                cause instanceof ConnectException
                        ? "Nothing is listening at " + base
                                + ". Start 'custsync run' or the producer, or say where it is with --url or --config."
                        : "The producer at " + base + " gave no complete answer (" + cause + ").",
                1,
                true);
    }
}
