package dev.custsync.enrichment.api.reply;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;

import dev.custsync.enrichment.api.http.Reply;
import dev.custsync.model.Messages;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.runtime.settings.ApiSettings;
import java.io.ByteArrayInputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.concurrent.Semaphore;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MimeTypes;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Turns a reply into a tree of bounded depth and size. */
public final class ReplyParser {

    private static final int MOST_DEPTH = 100;

    /** A tree takes some 50 bytes per token, so text of nothing but brackets needs a limit of its own. */
    private static final int BYTES_PER_TOKEN = 4;

    private static final int SMALL = 16 * 1024;

    private final JsonMapper json;
    private final long mostTokens;
    private final Semaphore largeTrees = new Semaphore(2);

    public ReplyParser(ApiSettings settings) {
        this.mostTokens = settings.maxReplySize().toBytes() / BYTES_PER_TOKEN;
        this.json = JsonMapper.builder(JsonFactory.builder()
                        .streamReadConstraints(StreamReadConstraints.builder()
                                .maxNestingDepth(MOST_DEPTH)
                                .maxTokenCount(mostTokens)
                                .build())
                        .build())
                .build();
    }

    public JsonNode parse(Reply reply) throws CallFailedException, InterruptedException {
        if (reply.size() <= SMALL) {
            return tree(reply);
        }
        largeTrees.acquire();
        try {
            return tree(reply);
        } finally {
            largeTrees.release();
        }
    }

    /** The character set that the reply declares, or else UTF-8. */
    public static Charset charsetOf(Reply reply) throws CallFailedException {
        String type = reply.header(HttpHeader.CONTENT_TYPE);
        try {
            String declared = type == null ? null : MimeTypes.getCharsetFromContentType(type.toLowerCase(Locale.ROOT));
            return declared == null ? StandardCharsets.UTF_8 : Charset.forName(declared);
        } catch (IllegalArgumentException e) {
            throw new CallFailedException(SUSPECT, "the API's reply declares an unknown character set");
        }
    }

    private JsonNode tree(Reply reply) throws CallFailedException {
        Charset charset = charsetOf(reply);
        // Jackson reads the UTFs itself, with or without a byte order mark. A decoder refuses what it cannot read.
        try (JsonParser parser = charset.name().startsWith("UTF-")
                ? json.createParser(reply.body())
                : json.createParser(
                        new InputStreamReader(new ByteArrayInputStream(reply.body()), charset.newDecoder()))) {
            JsonNode tree = Messages.JSON.readTree(parser);
            if (tree == null || tree.isMissingNode()) {
                throw new CallFailedException(SUSPECT, "the API has answered " + reply.status() + " with no content");
            }
            return tree;
        } catch (StreamConstraintsException e) {
            throw new CallFailedException(
                    SUSPECT,
                    "the API's reply is nested deeper than " + MOST_DEPTH + " levels, or has more than " + mostTokens
                            + " parts or an over-long name or number");
        } catch (JacksonException | NumberFormatException e) {
            throw new CallFailedException(
                    SUSPECT,
                    "the API has answered " + reply.status() + " with something other than JSON in " + charset);
        }
    }
}
