package dev.custsync.runtime.settings;

import dev.custsync.model.Rate;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** How to call the API, how to read its replies, and its limits. */
public record ApiSettings(
        @Nullable String url,
        @DefaultValue(",") String separator,
        @DefaultValue("GET") String method,
        @DefaultValue Map<String, String> headers,
        @Nullable String body,
        @DefaultValue("\"{id}\"") String bodyItem,
        @Nullable String username,
        @Nullable String password,
        @Nullable Token token,
        @Nullable String sslBundle,
        @DefaultValue("10") int batchSize,
        @DefaultValue("") String results,
        @DefaultValue("id") Match match,
        @DefaultValue("/custId") String id,
        @Nullable Condition success,
        @Nullable Condition nobody,
        @Nullable Condition found,
        @Nullable Condition missing,
        @DefaultValue("30s") Duration timeout,
        @DefaultValue("2MB") DataSize maxReplySize,
        @DefaultValue("256") int maxConcurrency,
        @Nullable Rate maxRate,
        @Nullable String plugin,
        @DefaultValue Map<String, String> options) {

    /** How an item of the reply is tied to its customer. */
    public enum Match {
        ID,
        POSITION,
        KEY
    }

    /** A test of one value in a reply. Without {@code equals}, any value that is not null or empty passes. */
    public record Condition(
            @DefaultValue("") String at,
            @Nullable String equals,
            @DefaultValue("false") boolean orAbsent) {}

    /** The call that fetches {@code {token}}. Without a method, it is a POST if it has a body or a form. */
    public record Token(
            @DefaultValue("") String url,
            @Nullable String method,
            @DefaultValue Map<String, String> headers,
            @Nullable String body,
            @DefaultValue Map<String, String> form,
            @Nullable String username,
            @Nullable String password,
            @DefaultValue("/access_token") String at,
            @DefaultValue("/expires_in") String expiresInAt) {

        public Token {
            Checks.that(!url.isEmpty(), "api.token.url", "is missing. Set it to the address that issues tokens.");
            Checks.that(body == null || form.isEmpty(), "api.token", "has both a body and a form. Remove one.");
            Checks.pointer("api.token.at", at);
            Checks.pointer("api.token.expires-in-at", expiresInAt);
        }

        @Override
        public String toString() {
            return "Token settings";
        }
    }

    public ApiSettings {
        Checks.between("api.batch-size", batchSize, 1, 5_000);
        Checks.between("api.timeout", timeout, Duration.ofMillis(10), Duration.ofMinutes(10));
        Checks.between("api.max-concurrency", maxConcurrency, 1, 2_000);
        Checks.that(
                maxReplySize.toKilobytes() >= 1 && maxReplySize.toMegabytes() <= 64,
                "api.max-reply-size",
                "is " + maxReplySize + ". Set it between 1KB and 64MB.");
        Checks.that(!separator.isEmpty(), "api.separator", "is empty. Put it in quotes, like '|'.");
        Checks.pointer("api.results", results);
        Checks.pointer("api.id", id);
        check("api.success", success);
        check("api.nobody", nobody);
        check("api.found", found);
        check("api.missing", missing);
        Checks.that(url == null || plugin == null, "api.plugin", "takes the place of custsync.api.url. Remove one.");
    }

    private static void check(String setting, @Nullable Condition condition) {
        if (condition != null) {
            Checks.that(!condition.at().isEmpty(), setting + ".at", "is missing. Point it at a field, like /code.");
            Checks.pointer(setting + ".at", condition.at());
        }
    }

    @Override
    public String toString() {
        return "API settings";
    }
}
