package dev.custsync.sandbox.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.Nulls;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.eclipse.jetty.http.HttpField;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.PreEncodedHttpField;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** JSON replies. */
final class Json {
    static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .changeDefaultNullHandling(nulls -> nulls.withValueNulls(Nulls.FAIL))
            .changeDefaultPropertyInclusion(inclusion -> inclusion.withValueInclusion(JsonInclude.Include.NON_NULL))
            .build();

    private static final HttpField CONTENT_TYPE = new PreEncodedHttpField(HttpHeader.CONTENT_TYPE, "application/json");

    private Json() {}

    static void sendValue(Response response, int status, Object value, Callback done) {
        send(response, status, MAPPER.writeValueAsBytes(value), done);
    }

    static void sendText(Response response, int status, String json, Callback done) {
        send(response, status, json.getBytes(StandardCharsets.UTF_8), done);
    }

    private static void send(Response response, int status, byte[] body, Callback done) {
        response.setStatus(status);
        response.getHeaders().put(CONTENT_TYPE);
        response.write(true, ByteBuffer.wrap(body), done);
    }
}
