package dev.custsync.runtime.settings;

import dev.custsync.model.Rate;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** How to call the API, how to read its replies, and its limits. */
public record ApiSettings(
        @Nullable String url,
        @DefaultValue(",") String separator,
        @DefaultValue("GET") String method,
        @DefaultValue Map<String, String> headers,
        @DefaultValue("10") int batchSize,
        @DefaultValue("") String results,
        @DefaultValue("/custId") String id,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue("256") int maxConcurrency,
        @Nullable Rate maxRate) {

    public ApiSettings {
        Checks.between("api.batch-size", batchSize, 1, 5_000);
        Checks.between("api.timeout", timeout, Duration.ofMillis(10), Duration.ofMinutes(10));
        Checks.between("api.max-concurrency", maxConcurrency, 1, 2_000);
        Checks.pointer("api.results", results);
        Checks.pointer("api.id", id);
    }

    @Override
    public String toString() {
        return "API settings";
    }
}
