package dev.custsync.enrichment.api.reply;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;

import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import dev.custsync.runtime.settings.ApiSettings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** Ties the items of a reply to the customers who were asked about. In doubt, nobody is found and nobody missing. */
public final class ReplyReader {

    private final ApiSettings settings;
    private final JsonPointer results;
    private final JsonPointer id;
    private final @Nullable Rule success;
    private final @Nullable Rule nobody;
    private final @Nullable Rule found;
    private final @Nullable Rule missing;

    /** An item, and the id that it gives itself. */
    private record Named(@Nullable String id, JsonNode item) {}

    public ReplyReader(ApiSettings settings) {
        this.settings = settings;
        this.results = JsonPointer.compile(settings.results());
        this.id = JsonPointer.compile(settings.id());
        this.success = Rule.of(settings.success());
        this.nobody = Rule.of(settings.nobody());
        this.found = Rule.of(settings.found());
        this.missing = Rule.of(settings.missing());
    }

    public Map<String, Answer> read(JsonNode reply, List<Customer> asked) throws CallFailedException {
        JsonNode items = reply.at(results);
        if (nobody != null && nobody.holds(reply) && items.isEmpty()) {
            return Map.of();
        }
        if (success != null && !success.holds(reply)) {
            throw failed("the API's reply has " + success.describe(reply) + ", which is not custsync.api.success");
        }
        return switch (settings.match()) {
            case POSITION -> byPosition(list(items, items.isObject()), asked);
            case ID -> byId(list(items, items.isObject() && idOf(items.at(id)) != null), asked);
            case KEY -> byKey(items, asked);
        };
    }

    /** An API that takes one id per call may send the item without a list around it. */
    private List<JsonNode> list(JsonNode items, boolean isOneItem) throws CallFailedException {
        if (items.isArray()) {
            return items.valueStream().toList();
        }
        if (isOneItem && settings.batchSize() == 1) {
            return List.of(items);
        }
        throw failed("the API's reply has no list " + place() + "; check custsync.api.results, or it is an error");
    }

    private Map<String, Answer> byPosition(List<JsonNode> items, List<Customer> asked) throws CallFailedException {
        if (items.size() != asked.size()) {
            throw failed("the API's reply does not have one item per id, which custsync.api.match: position needs");
        }
        Map<String, Answer> answers = new HashMap<>();
        for (int i = 0; i < items.size(); i++) {
            answers.put(asked.get(i).id(), judge(items.get(i)));
        }
        return answers;
    }

    private Map<String, Answer> byId(List<JsonNode> items, List<Customer> asked) throws CallFailedException {
        List<Named> named = new ArrayList<>(items.size());
        for (JsonNode item : items) {
            if (!item.isNull()) {
                named.add(new Named(idOf(item.at(id)), item));
            }
        }
        if (!named.isEmpty() && named.stream().allMatch(each -> each.id() == null && !isMiss(each.item()))) {
            throw failed("the API's items have no id at " + id + "; check custsync.api.id");
        }
        return byName(named, asked);
    }

    private Map<String, Answer> byKey(JsonNode items, List<Customer> asked) throws CallFailedException {
        // PHP writes an empty object as [].
        if (items.isContainer() && items.isEmpty()) {
            return Map.of();
        }
        if (!items.isObject() || asked.stream().noneMatch(customer -> items.has(customer.id()))) {
            throw failed("the API's reply has no object keyed by the ids " + place()
                    + "; check custsync.api.results, or it is an error");
        }
        return byName(
                items.propertyStream()
                        .map(field -> new Named(field.getKey(), field.getValue()))
                        .toList(),
                asked);
    }

    private Map<String, Answer> byName(List<Named> items, List<Customer> asked) {
        Set<String> ids = new HashSet<>();
        asked.forEach(customer -> ids.add(customer.id()));
        Map<String, Answer> answers = new HashMap<>();
        Set<String> strangers = new HashSet<>();
        boolean nameless = false;
        for (Named each : items) {
            if (each.id() == null) {
                nameless |= !isMiss(each.item());
            } else if (ids.contains(each.id())) {
                answers.merge(each.id(), judge(each.item()), (a, b) -> a instanceof Answer.Found ? a : b);
            } else if (!isMiss(each.item())) {
                strangers.add(loosely(each.id()));
            }
        }
        // Whoever is left out is not found, unless an item that could not be placed may be theirs.
        ids.removeAll(answers.keySet());
        for (String leftOut : ids) {
            if (!strangers.isEmpty() && strangers.contains(loosely(leftOut))) {
                answers.put(leftOut, doubt("the API has answered with the id in another spelling"));
            } else if (nameless) {
                answers.put(leftOut, doubt("the API has sent an item with no id at " + id));
            }
        }
        return answers;
    }

    private boolean isMiss(JsonNode item) {
        return judge(item) instanceof Answer.Missing;
    }

    private Answer judge(JsonNode item) {
        if (item.isNull() || (missing != null && missing.holds(item))) {
            return new Answer.Missing();
        }
        Rule rule = found != null ? found : missing;
        if (rule == null || (found != null && found.holds(item))) {
            return new Answer.Found(item);
        }
        int status = rule.httpStatus(item);
        if (status >= 400 && status < 600 && status != 404) {
            return new Answer.Failed(Statuses.kindOf(status), "the API has answered " + status + " for an item");
        }
        if (found == null) {
            return new Answer.Found(item);
        }
        return missing == null
                ? new Answer.Missing()
                : doubt("the API's item has " + found.describe(item) + ", which is neither found nor missing");
    }

    /** Text as it is, and a number by all its digits. */
    static @Nullable String idOf(JsonNode value) {
        return value.isString() || value.isNumber() ? value.asString() : null;
    }

    private static String loosely(String id) {
        return id.strip().toLowerCase(Locale.ROOT).replaceAll("^[+0]+|\\.0+$", "");
    }

    private String place() {
        return results.matches() ? "at its top" : "at " + results;
    }

    private static Answer doubt(String reason) {
        return new Answer.Failed(SUSPECT, reason);
    }

    private static CallFailedException failed(String reason) {
        return new CallFailedException(SUSPECT, reason);
    }
}
