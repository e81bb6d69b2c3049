package dev.custsync.sandbox.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.custsync.sandbox.customers.SampleCustomer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SimulatedApiTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @AutoClose
    private final SimulatedApi api = SimulatedApi.start();

    @Test
    void answersFollowFromTheIds() {
        api.change(behaviour -> behaviour.latency(Duration.ofMillis(20)));

        assertThat(Json.MAPPER.readValue(get("C0000001,%E6%88%91%26%22").body(), SampleCustomer[].class))
                .containsExactly(SampleCustomer.of("C0000001"), SampleCustomer.of("我&\""));
        assertThat(api.record().meanLatency()).isGreaterThanOrEqualTo(Duration.ofMillis(20));
    }

    @Test
    void anEleventhIdIsRefusedAndCounted() {
        assertThat(get("1,2,3,4,5,6,7,8,9,10").statusCode()).isEqualTo(200);
        assertThat(get("1,2,3,4,5,6,7,8,9,10,11").statusCode()).isEqualTo(400);

        CallRecord record = api.record();
        assertThat(record.calls()).isEqualTo(2);
        assertThat(record.answered()).isEqualTo(1);
        assertThat(record.oversized()).isEqualTo(1);
        assertThat(record.callsBySize().get(10)).isEqualTo(1);
        assertThat(api.timesAsked("1")).isEqualTo(2);
        assertThat(api.timesAnswered("11")).isZero();
    }

    @Test
    void theRateLimitSaysWhenToComeBack() {
        api.set(Behaviour.instant().rateLimit(0.001, 1, 7));

        assertThat(get("a").statusCode()).isEqualTo(200);
        HttpResponse<String> refused = get("a");
        assertThat(refused.statusCode()).isEqualTo(429);
        assertThat(refused.headers().firstValue("Retry-After")).contains("7");
    }

    @Test
    void anOutageAnswersNobodyUntilItEnds() {
        api.change(behaviour -> behaviour.outage(Outage.status(403)));
        assertThat(get("a").statusCode()).isEqualTo(403);
        api.change(behaviour -> behaviour.outage(Outage.nobodyFound()));
        assertThat(get("a").body()).isEqualTo("[]");

        api.change(behaviour -> behaviour.outage(Outage.hang()));
        CompletableFuture<HttpResponse<String>> hanging = call("a");
        await().until(() -> api.record().calls() == 3);
        assertThat(hanging).isNotDone();
        assertThat(api.record().answered()).isZero();

        api.change(Behaviour::noOutage);
        assertThat(hanging.join().statusCode()).isEqualTo(503);
        assertThat(get("a").body()).contains("custId");
    }

    @Test
    void itCanBeSteeredAndReadOverHttp() {
        RemoteApi remote = new RemoteApi(api.baseUrl());
        remote.set(Behaviour.instant().capacity(5).rateLimit(100).unknownIds(List.of("我")));
        remote.change(behaviour -> behaviour.generation(2));

        assertThat(Json.MAPPER.readValue(get("a,%E6%88%91").body(), SampleCustomer[].class))
                .containsExactly(SampleCustomer.of("a", 2));
        assertThat(remote.record()).isEqualTo(api.record());
        assertThat(remote.timesAsked("我")).isEqualTo(1);
        assertThat(remote.timesAnswered("我")).isZero();
        remote.resetRecord();
        assertThat(api.record().calls()).isZero();
    }

    @Test
    void aMistakenBehaviourIsRefusedAndChangesNothing() throws Exception {
        for (String json : List.of("{\"latencie\": \"PT1S\"}", "{\"latency\": null}", "null", "")) {
            HttpRequest request = HttpRequest.newBuilder(URI.create(api.baseUrl() + "/control/behaviour"))
                    .PUT(BodyPublishers.ofString(json))
                    .build();

            assertThat(HTTP.send(request, BodyHandlers.ofString()).statusCode())
                    .as(json)
                    .isEqualTo(400);
        }
        assertThat(get("a").statusCode()).isEqualTo(200);
    }

    private HttpResponse<String> get(String ids) {
        return call(ids).join();
    }

    private CompletableFuture<HttpResponse<String>> call(String ids) {
        URI uri = URI.create(api.urlTemplate().replace("{ids}", ids));
        return HTTP.sendAsync(HttpRequest.newBuilder(uri).build(), BodyHandlers.ofString());
    }
}
