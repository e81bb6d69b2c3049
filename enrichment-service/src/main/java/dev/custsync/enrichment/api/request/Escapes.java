package dev.custsync.enrichment.api.request;

import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.web.util.UriUtils;
import tools.jackson.core.io.JsonStringEncoder;

/** Keeps a value a value, wherever in a request it is put. */
public final class Escapes {

    private static final Pattern ILLEGAL_IN_URL =
            Pattern.compile("[^A-Za-z0-9._~:/?@!$&'()*+,;=%-]+|%(?![0-9A-Fa-f]{2})");

    private Escapes() {}

    /** Encodes all but letters, digits and {@code -._~}. */
    public static String url(String value) {
        return UriUtils.encode(value, StandardCharsets.UTF_8);
    }

    /** For a user's own part of an address: what has a meaning there, or is encoded already, stays. */
    static String illegalInUrl(String text) {
        return ILLEGAL_IN_URL.matcher(text).replaceAll(illegal -> Matcher.quoteReplacement(url(illegal.group())));
    }

    /** Without the quotes. */
    static String json(String value) {
        StringBuilder escaped = new StringBuilder();
        JsonStringEncoder.getInstance().quoteAsString(value, escaped);
        return escaped.toString();
    }

    /** HTTP has no escapes for a header, so only printable ASCII arrives as it was sent. */
    public static boolean fitsHeader(String value) {
        return value.chars().allMatch(c -> c >= ' ' && c <= '~') && value.equals(value.strip());
    }
}
