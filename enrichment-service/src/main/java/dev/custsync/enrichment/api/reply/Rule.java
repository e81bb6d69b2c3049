package dev.custsync.enrichment.api.reply;

import dev.custsync.runtime.settings.ApiSettings.Condition;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;

/** A condition of the settings, ready to be tried on a reply or an item. */
record Rule(JsonPointer at, @Nullable String text, @Nullable BigDecimal number, boolean orAbsent) {

    static @Nullable Rule of(@Nullable Condition condition) {
        if (condition == null) {
            return null;
        }
        String text = condition.equals();
        BigDecimal number = text != null && text.matches("[+-]?\\d+(\\.\\d+)?") ? new BigDecimal(text) : null;
        return new Rule(JsonPointer.compile(condition.at()), text, number, condition.orAbsent());
    }

    /** Text must be the same text, so "0000" is not "0"; a number may be written either way. */
    boolean holds(JsonNode node) {
        JsonNode value = node.at(at);
        if (value.isMissingNode() || value.isNull()) {
            return orAbsent;
        }
        if (text == null) {
            return value.isContainer() ? !value.isEmpty() : !value.asString().isEmpty();
        }
        if (value.isNumber()) {
            return number != null && number.compareTo(value.decimalValue()) == 0;
        }
        return value.isBoolean()
                ? text.equalsIgnoreCase(value.asString())
                : value.isString() && text.equals(value.asString());
    }

    /** The item's own HTTP status, where this rule tests for one; else 0. */
    int httpStatus(JsonNode item) {
        boolean testsStatus = "200".equals(text) || "404".equals(text);
        return testsStatus ? item.at(at).asInt(0) : 0;
    }

    /** The value, if it is a short number or a boolean: other text of a reply may be about a customer. */
    String describe(JsonNode node) {
        JsonNode value = node.at(at);
        if (value.isMissingNode() || value.isNull()) {
            return "nothing at " + at;
        }
        String shown = value.isContainer() ? "" : value.asString();
        return (shown.matches("-?\\d{1,8}|true|false") ? shown : "another value") + " at " + at;
    }
}
