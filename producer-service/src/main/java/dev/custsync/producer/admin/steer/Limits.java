package dev.custsync.producer.admin.steer;

import dev.custsync.model.Rate;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.state.State;
import dev.custsync.runtime.settings.ApiSettings;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An operator's request to change the limits. Each is a value, {@code off}, or null to leave it as it is. */
record Limits(@Nullable JsonNode concurrency, @Nullable String rate) {

    private static final String OFF = "off";

    @Nullable
    Integer concurrencyOr(@Nullable Integer present) {
        if (concurrency == null || concurrency.isNull()) {
            return present;
        }
        String text = concurrency.isString() ? concurrency.asString().strip() : concurrency.toString();
        if (text.equalsIgnoreCase(OFF)) {
            return null;
        }
        if (!text.matches("[1-9]\\d{0,8}")) {
            throw new Refusal("The concurrency takes a whole number from 1, or off. 'custsync pause' stops all calls.");
        }
        return Integer.valueOf(text);
    }

    @Nullable
    Rate rateOr(@Nullable Rate present) {
        try {
            return rate == null ? present : rate.strip().equalsIgnoreCase(OFF) ? null : Rate.parse(rate);
        } catch (IllegalArgumentException e) {
            throw new Refusal("The rate cannot be used: " + e.getMessage() + ", or off.");
        }
    }

    /** What is in force, given the operator's limits and the settings' ceilings. */
    static String describe(State state, ApiSettings api) {
        Integer concurrency = state.maxConcurrency();
        Rate rate = state.maxRate();
        Rate ceiling = api.maxRate();
        String calls = concurrency != null && concurrency <= api.maxConcurrency()
                ? concurrency + " calls at once"
                : api.maxConcurrency() + " calls at once (api.max-concurrency)";
        if (ceiling != null && (rate == null || rate.perSecond() > ceiling.perSecond())) {
            return "At most " + calls + ", and " + ceiling + " (api.max-rate).";
        }
        return "At most " + calls + (rate == null ? ", at any rate." : ", and " + rate + ".");
    }
}
