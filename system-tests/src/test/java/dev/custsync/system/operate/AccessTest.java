package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.runtime.SetupException;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

@SystemTest
class AccessTest {

    private static final String LOCAL = "Host: 127.0.0.1";
    private static final String JSON = "Content-Type: application/json";

    @Test
    void withATokenOnlyProbesMetricsAndThePagesFilesAreOpen(Installation it) throws IOException {
        Replica producer =
                it.customers(0).set("custsync.admin-token", "open-sesame").start(Service.PRODUCER);

        for (String request : List.of(
                "GET /api/status",
                "GET /api/failures.csv",
                "POST /api/pause",
                "GET /",
                "GET /openapi.yaml",
                "GET /actuator",
                "GET /api/status?a.js")) {
            assertThat(send(producer, request, "", LOCAL))
                    .as(request)
                    .startsWith("HTTP/1.1 401")
                    .doesNotContain("heldAnswers");
        }
        assertThat(send(producer, "GET /api/status", "", LOCAL, "Authorization: Bearer open-sesam"))
                .startsWith("HTTP/1.1 401");
        assertThat(send(producer, "GET /api/status", "", "Host: sync.example", "Authorization: Bearer open-sesame"))
                .startsWith("HTTP/1.1 200");
        assertThat(send(producer, "GET /actuator/prometheus", "", LOCAL)).startsWith("HTTP/1.1 200");
        assertThat(send(producer, "GET /", "", LOCAL)).contains("<script");
        assertThat(send(producer, "GET /icon.svg", "", LOCAL)).startsWith("HTTP/1.1 200");
        Patience.await().until(() -> producer.isLive() && producer.isReady());

        Operator operator = new Operator(it, producer);
        assertThat(operator.json("status").get("paused").asBoolean()).isFalse();
        it.set("custsync.admin-token", "wrong");
        assertThat(operator.refusal("pause")).contains("has refused the token");
        it.set("custsync.admin-token", null);
        assertThat(operator.refusal("status")).contains("needs a token");
    }

    @Test
    void withoutATokenAnotherSitesPageCanNeitherReadNorChangeAnything(Installation it) throws IOException {
        Replica producer = it.customers(0).start(Service.PRODUCER);

        assertThat(send(producer, "GET /api/status", "", "Host: rebound.example"))
                .startsWith("HTTP/1.1 403");
        assertThat(send(producer, "POST /api/pause", "", LOCAL, "Origin: http://other.example"))
                .startsWith("HTTP/1.1 403");
        assertThat(send(producer, "POST /api/pause", "", LOCAL, "Origin: null")).startsWith("HTTP/1.1 403");
        assertThat(send(producer, "GET /api/failures", "", LOCAL, "Sec-Fetch-Site: same-site"))
                .startsWith("HTTP/1.1 403");
        assertThat(it.schema().count("SELECT paused FROM custsync_state")).isZero();

        assertThat(send(
                        producer,
                        "POST /api/pause",
                        "",
                        LOCAL,
                        "Origin: http://127.0.0.1",
                        "Sec-Fetch-Site: same-origin"))
                .startsWith("HTTP/1.1 200")
                .contains("Content-Security-Policy: default-src 'none'")
                .doesNotContain("Access-Control-Allow");
    }

    @Test
    void aRequestThatCouldBeTakenForAWholeBackfillIsRefused(Installation it) throws IOException {
        Replica producer = it.customers(0).start(Service.PRODUCER);

        for (String body : List.of(
                "",
                "null",
                "{\"limt\":10}",
                "{\"limit\":\"\"}",
                "{\"limit\":1.5}",
                "{\"limit\":1,\"limit\":null}",
                "{\"dryRun\":true}",
                "{} {}")) {
            assertThat(send(producer, "POST /api/backfill", body, LOCAL, JSON))
                    .as(body)
                    .startsWith("HTTP/1.1 400")
                    .contains("\"error\"");
        }
        assertThat(send(producer, "POST /api/backfill?limit=10", "{}", LOCAL, JSON))
                .startsWith("HTTP/1.1 400");
        assertThat(send(producer, "POST /api/backfill", " ".repeat(100_000) + "{}", LOCAL, JSON))
                .startsWith("HTTP/1.1 413");
        assertThat(it.schema().count("SELECT COUNT(*) FROM custsync_runs")).isZero();

        assertThat(send(producer, "POST /api/backfill", "{\"from\":1,\"to\":\"18446744073709551615\"}", LOCAL, JSON))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void theProducerDoesNotStartOnAnotherAddressWithoutAToken(Installation it) {
        it.customers(0).set("server.address", "0.0.0.0");

        assertThatThrownBy(() -> it.start(Service.PRODUCER))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("custsync.admin-token");
    }

    /** HTTP clients do not let a test choose the Host header. */
    private static String send(Replica producer, String request, String body, String... headers) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), producer.port())) {
            socket.getOutputStream()
                    .write((request + " HTTP/1.1\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n"
                                    + String.join("\r\n", headers) + "\r\n\r\n" + body)
                            .getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
