package dev.custsync.model;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import tools.jackson.databind.JsonNode;

/** One customer's item, as the API sent it. */
public record Detail(int v, BigInteger key, String id, long at, JsonNode item) implements Outcome {

    public Detail {
        requireNonNull(key, "key");
        requireNonNull(id, "id");
        requireNonNull(item, "item");
    }

    public Detail(BigInteger key, String id, long at, JsonNode item) {
        this(VERSION, key, id, at, item);
    }
}
