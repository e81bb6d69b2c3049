package dev.custsync.benchmarks.peer;

import dev.custsync.sandbox.customers.SampleCustomer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpHeaders;
import org.apache.hc.core5.http.HttpStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;

/**
 * The API behind Apache's blocking client, whose pool of connections is the limit on calls in flight. A call is tried
 * until it is answered, after Retry-After or else a short random wait.
 */
final class BlockingApi {

    private static final ObjectReader ITEMS = new JsonMapper().readerForListOf(SampleCustomer.class);

    private final String urlTemplate;
    private final CloseableHttpClient http;

    BlockingApi(String urlTemplate, int concurrency) {
        this.urlTemplate = urlTemplate;
        this.http = HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                .setMaxConnTotal(concurrency)
                .setMaxConnPerRoute(concurrency)
                .build());
    }

    private record Reply(@Nullable List<SampleCustomer> customers, long waitMillis) {}

    Call.Answer ask(Call call) {
        String url = urlTemplate.replace("{ids}", String.join(",", call.ids()));
        try {
            while (true) {
                Reply reply = http.execute(new HttpGet(url), BlockingApi::read);
                if (reply.customers() != null) {
                    return new Call.Answer(call, reply.customers());
                }
                Thread.sleep(reply.waitMillis());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private static Reply read(ClassicHttpResponse response) throws IOException {
        if (response.getCode() == HttpStatus.SC_OK) {
            return new Reply(ITEMS.readValue(response.getEntity().getContent()), 0);
        }
        Header retryAfter = response.getFirstHeader(HttpHeaders.RETRY_AFTER);
        return new Reply(
                null,
                retryAfter == null
                        ? ThreadLocalRandom.current().nextLong(50, 150)
                        : 1_000 * Long.parseLong(retryAfter.getValue()));
    }
}
