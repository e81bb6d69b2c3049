package dev.custsync.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Turns messages into bytes and back. */
public final class Messages {

    /** Keeps every number exactly as it was written: no detour through {@code double}, no zeros stripped. */
    public static final JsonMapper JSON = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    /** The bytes are not a message that this release can read. Its text never quotes them. */
    public static final class UnreadableException extends Exception {
        UnreadableException(String reason) {
            super(reason);
        }
    }

    private Messages() {}

    public static byte[] write(Message message) {
        return JSON.writeValueAsBytes(message);
    }

    public static <M extends Message> M read(byte @Nullable [] bytes, Class<M> type) throws UnreadableException {
        M message;
        try {
            message = bytes == null ? null : JSON.readValue(bytes, type);
        } catch (JacksonException e) {
            message = null;
        }
        if (message == null) {
            throw new UnreadableException("not the JSON of a " + type.getSimpleName() + " message");
        }
        if (message.v() != Message.VERSION) {
            throw new UnreadableException("format version " + message.v() + " is unknown to this release");
        }
        return message;
    }
}
