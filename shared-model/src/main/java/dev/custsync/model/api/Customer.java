package dev.custsync.model.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;

/**
 * Someone to ask about.
 *
 * @param extra the row's {@code source.extra} columns as text; a NULL column is left out
 */
public record Customer(
        String id,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> extra) {

    public Customer {
        requireNonNull(id, "id");
        extra = requireNonNullElse(extra, Map.of());
    }

    public Customer(String id) {
        this(id, Map.of());
    }
}
