package dev.custsync.system.harness;

import dev.custsync.broker.Loopback;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;

/** One running service, in this process or in its own. */
public interface Replica {

    HttpClient HTTP = HttpClient.newHttpClient();

    int port();

    /** Stops it cleanly, and waits for that. Stopping twice does no harm. */
    void stop();

    default String url() {
        return "http://" + Loopback.HOST + ":" + port();
    }

    default HttpResponse<String> get(String path) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(url() + path))
                        .timeout(Duration.ofSeconds(30))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    /** What a liveness probe would say. */
    default boolean isLive() {
        return answers("/actuator/health/liveness");
    }

    default boolean isReady() {
        return answers("/actuator/health/readiness");
    }

    private boolean answers(String path) {
        try {
            return get(path).statusCode() == 200;
        } catch (IOException e) {
            return false;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
