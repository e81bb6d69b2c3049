package dev.custsync.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.custsync.model.api.Customer;
import java.math.BigInteger;
import java.util.Map;

/** One source row to ask about. Keys are big integers because a column may be {@code BIGINT UNSIGNED}. */
public record Row(
        BigInteger key,
        String id,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, String> extra) {

    public Row {
        requireNonNull(key, "key");
        requireNonNull(id, "id");
        extra = requireNonNullElse(extra, Map.of());
    }

    public Customer customer() {
        return new Customer(id, extra);
    }
}
