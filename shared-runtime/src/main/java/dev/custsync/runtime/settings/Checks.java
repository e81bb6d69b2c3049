package dev.custsync.runtime.settings;

import dev.custsync.runtime.SetupException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Refuses a setting in words that name it and say what it takes. */
final class Checks {

    private Checks() {}

    static void that(boolean holds, String setting, String problem) {
        if (!holds) {
            throw new SetupException("custsync." + setting + " " + problem);
        }
    }

    static void between(String setting, @Nullable Number value, long least, long most) {
        that(
                value == null || (value.longValue() >= least && value.longValue() <= most),
                setting,
                "is " + value + ". Set it between " + least + " and " + most + ".");
    }

    static void between(String setting, Duration value, Duration least, Duration most) {
        that(
                value.compareTo(least) >= 0 && value.compareTo(most) <= 0,
                setting,
                "is " + value.toMillis() + "ms. Set it between " + least.toMillis() + "ms and " + most.toMinutes()
                        + "m.");
    }

    static void pointer(String setting, String value) {
        that(
                value.isEmpty() || value.startsWith("/"),
                setting,
                "is '" + value + "', which is not a JSON Pointer. Write it like /"
                        + value.replaceFirst("^\\$\\.?", "").replace('.', '/') + ".");
    }
}
