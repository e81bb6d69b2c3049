package dev.custsync.producer.admin.web;

import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;

/** Reads requests strictly, because a backfill whose limit is overlooked buys the whole table. */
public final class Json {

    private static final int LONGEST_BODY = 100_000;
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT, DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    public static <T> T read(HttpServletRequest request, Class<T> type) throws IOException {
        String contentType = requireNonNullElse(request.getContentType(), "").toLowerCase(Locale.ROOT);
        if (request.getQueryString() != null || !contentType.startsWith(MediaType.APPLICATION_JSON_VALUE)) {
            throw new Refusal("Send the options as a JSON object in the body, with 'Content-Type: application/json' and"
                    + " nothing after a ? in the address. {} stands for no options.");
        }
        byte[] body = request.getInputStream().readNBytes(LONGEST_BODY + 1);
        if (body.length > LONGEST_BODY) {
            throw new Refusal(HttpStatus.CONTENT_TOO_LARGE, "The request is longer than " + LONGEST_BODY + " bytes.");
        }
        try {
            return Optional.ofNullable(MAPPER.readValue(body, type))
                    .orElseThrow(() -> new Refusal("The body is null. Send a JSON object."));
        } catch (UnrecognizedPropertyException e) {
            throw new Refusal(
                    "There is no field '" + e.getPropertyName() + "'. The fields are " + e.getKnownPropertyIds() + ".");
        } catch (JacksonException e) {
            throw new Refusal(
                    e.getPath().isEmpty()
                            ? "The body is not one JSON object with each field once."
                            : "The field '" + e.getPath().get(0).getPropertyName()
                                    + "' has a value that cannot be used. /openapi.yaml gives its type.");
        }
    }

    static void write(HttpServletResponse response, int status, Object body) throws IOException {
        response.setStatus(status);
        response.setContentType(MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(MAPPER.writeValueAsBytes(body));
    }

    static void writeError(HttpServletResponse response, int status, String message) throws IOException {
        write(response, status, Map.of("error", message));
    }
}
