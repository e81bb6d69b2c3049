package dev.custsync.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Calls per second, minute, hour or day, written like {@code 50/s}. */
public record Rate(long calls, char unit) {

    private static final Pattern FORM =
            Pattern.compile("\\s*0*([1-9]\\d{0,11})\\s*/\\s*(s|sec|second|m|min|minute|h|hour|d|day)\\s*");

    @JsonCreator
    public static Rate parse(String text) {
        Matcher matcher = FORM.matcher(text.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw new IllegalArgumentException("write a rate as calls and a unit, such as 50/s, 1000/m or 5000/h");
        }
        return new Rate(Long.parseLong(matcher.group(1)), matcher.group(2).charAt(0));
    }

    public double perSecond() {
        return calls
                / switch (unit) {
                    case 's' -> 1.0;
                    case 'm' -> 60.0;
                    case 'h' -> 3_600.0;
                    default -> 86_400.0;
                };
    }

    @JsonValue
    @Override
    public String toString() {
        return calls + "/" + unit;
    }
}
