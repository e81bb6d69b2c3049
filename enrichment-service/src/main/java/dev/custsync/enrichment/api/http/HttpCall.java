package dev.custsync.enrichment.api.http;

import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that is ready to send. */
public record HttpCall(
        String method,
        URI uri,
        Map<String, String> headers,
        @Nullable String body) {

    /** Every part may hold a secret. */
    @Override
    public String toString() {
        return "an HTTP call";
    }
}
