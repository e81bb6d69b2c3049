package dev.custsync.enrichment.api.request;

import static dev.custsync.enrichment.api.request.Endpoint.require;

import dev.custsync.enrichment.api.http.HttpCall;
import dev.custsync.enrichment.api.request.Template.Hole;
import dev.custsync.enrichment.api.request.Template.Place;
import dev.custsync.model.Messages;
import dev.custsync.model.api.Customer;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.ApiSettings;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Makes requests from the settings. Whatever is wrong with them shows when it is built, before any call. */
public final class RequestTemplate {

    private final Endpoint endpoint;
    private final Filling filling;
    private final Template url;
    private final Map<String, Template> headers = new LinkedHashMap<>();
    private final @Nullable Template body;
    private final List<Hole> holes = new ArrayList<>();

    private RequestTemplate(Endpoint endpoint, Filling filling, Predicate<String> isHole, Predicate<String> inJson) {
        this.endpoint = endpoint;
        this.filling = filling;
        this.url = Template.plain(endpoint.pathAndQuery(), Place.URL, isHole).mapLiterals(Escapes::illegalInUrl);
        endpoint.headers().forEach((name, value) -> headers.put(name, Template.plain(value, Place.HEADER, isHole)));
        if (endpoint.body() == null) {
            this.body = null;
        } else {
            this.body = endpoint.hasJsonBody()
                    ? Template.json(endpoint.body(), inJson)
                    : Template.plain(endpoint.body(), Place.URL, isHole).mapLiterals(Escapes::illegalInUrl);
            holes.addAll(body.holes());
        }
        holes.addAll(url.holes());
        headers.values().forEach(header -> holes.addAll(header.holes()));
    }

    /** The request for customers, whose {@code extra} columns it may use. */
    public static RequestTemplate ofApi(ApiSettings api, List<String> extra) {
        Set<String> names = new HashSet<>(extra);
        names.addAll(List.of(Filling.IDS, Filling.JOINED, Filling.ID, Filling.TOKEN));
        Predicate<String> known = name -> {
            require(
                    names.contains(name),
                    "The request in custsync.api uses {" + name + "}, which is none of {ids}, {joined}, {id} and"
                            + " {token}. If it is a column, add it to custsync.source.extra.");
            return true;
        };
        Template item = Template.json(api.bodyItem(), known);
        require(
                item.holes().stream().noneMatch(Filling::isList)
                        && item.holes().stream().anyMatch(hole -> !hole.name().equals(Filling.TOKEN)),
                "custsync.api.body-item describes one customer. Write it with {id}, like '{\"id\": \"{id}\"}'.");
        Filling filling = new Filling(api.separator(), item);
        requireJson("custsync.api.body-item", filling, item);
        // Other braces in a JSON body are its own: a GraphQL query is full of them.
        RequestTemplate template = new RequestTemplate(Endpoint.ofApi(api), filling, known, names::contains);
        template.requireJsonBody();
        template.requireHolesFor(api);
        return template;
    }

    /** The request for a token, which has no holes. */
    public static HttpCall ofToken(ApiSettings.Token token) {
        Filling nothing = new Filling(",", Template.json("", name -> false));
        RequestTemplate template = new RequestTemplate(Endpoint.ofToken(token), nothing, name -> false, name -> false);
        template.requireJsonBody();
        return template.fill(List.of(), "");
    }

    public HttpCall fill(List<Customer> customers, String token) {
        Map<String, String> fields = new LinkedHashMap<>();
        headers.forEach((name, value) -> fields.put(name, filling.fill(value, customers, token)));
        return new HttpCall(
                endpoint.method(),
                URI.create(endpoint.server() + filling.fill(url, customers, token)),
                fields,
                body == null ? null : filling.fill(body, customers, token));
    }

    public Optional<String> objectionTo(Customer customer) {
        return filling.objection(holes, customer);
    }

    private void requireHolesFor(ApiSettings api) {
        Predicate<Hole> isToken = hole -> hole.name().equals(Filling.TOKEN);
        boolean usesToken = holes.stream().anyMatch(isToken)
                || filling.item().holes().stream().anyMatch(isToken);
        require(
                !usesToken || api.token() != null,
                "The request in custsync.api uses {token}. Say how to fetch it in custsync.api.token, or write"
                        + " ${TOKEN} for an environment variable.");
        require(
                usesToken || api.token() == null,
                "custsync.api.token is set, but the request has no {token}. Put it in the url, or in a header such"
                        + " as Authorization: 'Bearer {token}'.");
        require(
                !holes.stream().allMatch(isToken),
                "The request in custsync.api names no customer. Put {ids} in custsync.api.url, or \"{ids}\" in"
                        + " custsync.api.body.");
        require(
                api.batchSize() == 1 || holes.stream().allMatch(isToken.or(Filling::isList)),
                "The request in custsync.api uses one customer's value outside custsync.api.body-item. Use {ids}"
                        + " there, or set custsync.api.batch-size to 1.");
    }

    private void requireJsonBody() {
        if (body != null && endpoint.hasJsonBody()) {
            requireJson(endpoint.prefix() + "body", filling, body);
        }
    }

    private static void requireJson(String setting, Filling filling, Template template) {
        try {
            Messages.JSON.readTree(filling.fill(template, List.of(new Customer("1")), "token"));
        } catch (JacksonException e) {
            // The parser's message quotes the text, which may hold a secret.
            throw new SetupException(setting + " is not valid JSON. Use double quotes inside it, and single quotes"
                    + " around it, like '{\"ids\": \"{ids}\"}'.");
        }
    }
}
