package dev.custsync.enrichment.api.request;

import static java.util.stream.Collectors.joining;

import dev.custsync.enrichment.api.request.Template.Hole;
import dev.custsync.enrichment.api.request.Template.Place;
import dev.custsync.model.api.Customer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What goes into the holes of a request, and which customers cannot go there. */
record Filling(String separator, String urlSeparator, Template item) {

    static final String IDS = "ids";
    static final String JOINED = "joined";
    static final String ID = "id";
    static final String TOKEN = "token";

    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?");

    Filling(String separator, Template item) {
        this(separator, repeatsParameter(separator) ? Escapes.illegalInUrl(separator) : inUrl(separator), item);
    }

    private static boolean repeatsParameter(String separator) {
        return separator.startsWith("&") && separator.endsWith("=");
    }

    private static String inUrl(String separator) {
        return Escapes.illegalInUrl(separator).replace("&", "%26");
    }

    String fill(Template template, List<Customer> customers, String token) {
        return template.fill(hole -> {
            if (isArray(hole)) {
                return customers.stream()
                        .map(customer -> fill(item, List.of(customer), token))
                        .collect(joining(",", "[", "]"));
            }
            if (!isList(hole)) {
                return escape(hole, hole.name().equals(TOKEN) ? token : valueOf(hole, customers.get(0)));
            }
            return hole.place() == Place.URL
                    ? customers.stream().map(each -> Escapes.url(each.id())).collect(joining(urlSeparator))
                    : escape(hole, customers.stream().map(Customer::id).collect(joining(separator)));
        });
    }

    Optional<String> objection(List<Hole> holes, Customer customer) {
        for (Hole hole : holes) {
            Optional<String> objection = isArray(hole) ? objection(item.holes(), customer) : objection(hole, customer);
            if (objection.isPresent()) {
                return objection;
            }
        }
        return Optional.empty();
    }

    private Optional<String> objection(Hole hole, Customer customer) {
        String value = hole.name().equals(TOKEN) ? null : valueOf(hole, customer);
        if (value == null) {
            return Optional.empty();
        }
        String subject = isList(hole) || hole.name().equals(ID) ? "the customer id" : "the column " + hole.name();
        if (isList(hole) && value.contains(separator) && !(hole.place() == Place.URL && repeatsParameter(separator))) {
            return Optional.of(subject + " holds the separator '" + separator + "'");
        }
        if (hole.place() == Place.BARE && !NUMBER.matcher(value).matches()) {
            return Optional.of(subject + " is not a number, which the request's body needs");
        }
        if (hole.place() == Place.HEADER && !hole.urlEncoded() && !Escapes.fitsHeader(value)) {
            return Optional.of(subject + " holds characters that a header cannot carry");
        }
        if ((hole.place() == Place.URL || hole.urlEncoded()) && (value.equals(".") || value.equals(".."))) {
            return Optional.of(subject + " would be read as a step in the URL's path");
        }
        return Optional.empty();
    }

    static boolean isArray(Hole hole) {
        return hole.name().equals(IDS) && (hole.place() == Place.WHOLE_STRING || hole.place() == Place.BARE);
    }

    static boolean isList(Hole hole) {
        return hole.name().equals(IDS) || hole.name().equals(JOINED);
    }

    private static @Nullable String valueOf(Hole hole, Customer customer) {
        return isList(hole) || hole.name().equals(ID)
                ? customer.id()
                : customer.extra().get(hole.name());
    }

    private static String escape(Hole hole, @Nullable String value) {
        if (value == null) {
            return hole.place() == Place.WHOLE_STRING || hole.place() == Place.BARE ? "null" : "";
        }
        if (hole.place() == Place.BARE && NUMBER.matcher(value).matches()) {
            return value;
        }
        String text = hole.urlEncoded() || hole.place() == Place.URL ? Escapes.url(value) : value;
        return switch (hole.place()) {
            case URL, HEADER -> text;
            case IN_STRING -> Escapes.json(text);
            case WHOLE_STRING, BARE -> '"' + Escapes.json(text) + '"';
        };
    }
}
