package dev.custsync.sandbox.api;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Steers a {@link SimulatedApi} that runs in another process. Its methods mean what they mean there. */
public final class RemoteApi {
    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String baseUrl;

    /** Takes an address such as {@code http://127.0.0.1:8081}. */
    public RemoteApi(String baseUrl) {
        this.baseUrl = baseUrl;
    }

    public String urlTemplate() {
        return baseUrl + SimulatedApi.CUSTOMERS;
    }

    public void set(Behaviour behaviour) {
        send("PUT", "behaviour", Json.MAPPER.writeValueAsString(behaviour), Behaviour.class);
    }

    public void change(UnaryOperator<Behaviour> change) {
        set(change.apply(send("GET", "behaviour", "", Behaviour.class)));
    }

    public CallRecord record() {
        return send("GET", "record", "", CallRecord.class);
    }

    public int timesAsked(String id) {
        return times("asked", id);
    }

    public int timesAnswered(String id) {
        return times("answered", id);
    }

    public void resetRecord() {
        send("DELETE", "record", "", CallRecord.class);
    }

    private int times(String what, String id) {
        return send("GET", what + "?id=" + URLEncoder.encode(id, StandardCharsets.UTF_8), "", Integer.class);
    }

    private <T> T send(String method, String path, String body, Class<T> reply) {
        HttpRequest request = HttpRequest.newBuilder(URI.create(baseUrl + "/control/" + path))
                .method(method, BodyPublishers.ofString(body))
                .timeout(Duration.ofSeconds(30))
                .build();
        try {
            HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IllegalStateException(request + " gave " + response.statusCode() + ": " + response.body());
            }
            return Json.MAPPER.readValue(response.body(), reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
