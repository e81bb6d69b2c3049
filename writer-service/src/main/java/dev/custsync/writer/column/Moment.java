package dev.custsync.writer.column;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A date and time as an API wrote it, with its offset from UTC if it named one. */
record Moment(LocalDateTime local, @Nullable ZoneOffset offset) {

    private static final Pattern YEAR_LAST = Pattern.compile("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})(\\D.*)?");
    private static final Pattern COMPACT =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)(?:T?(\\d\\d)(\\d\\d)(\\d\\d)(Z?))?");
    private static final Pattern EPOCH = Pattern.compile("(\\d{9,10})(?:\\.(\\d{1,9}))?|(\\d{10})(\\d{3}|\\d{6})");
    private static final Pattern UTC_NAME = Pattern.compile(" ?(?:UTC|GMT)(?=[+-]|$)");

    private static final DateTimeFormatter TIME = strict(new DateTimeFormatterBuilder()
            .appendPattern("H:mm[:ss")
            .optionalStart()
            .appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, true));

    private static final DateTimeFormatter CLOCK = strict(builder().appendPattern("h:mm[:ss][ ]a"));
    private static final DateTimeFormatter CHINESE_TIME = strict(builder().appendPattern("H时m分[s秒]"));

    private static final List<DateTimeFormatter> FORMATS = Stream.of(
                    "uuuu-M-d",
                    "uuuu/M/d",
                    "uuuu.M.d",
                    "uuuu年M月d日",
                    "[EEE, ]d MMM uuuu",
                    "d MMMM uuuu",
                    "d-MMM-uuuu",
                    "MMM d, uuuu",
                    "MMMM d, uuuu")
            .map(date -> strict(builder()
                    .appendPattern(date + "['T'][,][ ]")
                    .appendOptional(CLOCK)
                    .appendOptional(TIME)
                    .appendOptional(CHINESE_TIME)
                    .appendPattern("[ ][XXX][XX][X]")))
            .toList();

    static Moment parse(String text) throws UnfitException {
        Matcher epoch = EPOCH.matcher(text);
        if (epoch.matches()) {
            int seconds = epoch.group(1) != null ? 1 : 3;
            String fraction = epoch.group(seconds + 1) == null ? "" : epoch.group(seconds + 1);
            Instant instant = Instant.ofEpochSecond(
                    Long.parseLong(epoch.group(seconds)), Long.parseLong((fraction + "000000000").substring(0, 9)));
            return new Moment(LocalDateTime.ofInstant(instant, ZoneOffset.UTC), ZoneOffset.UTC);
        }
        String yearFirst = yearFirst(text);
        String spelled = UTC_NAME.matcher(yearFirst).replaceFirst(yearFirst.matches(".*(UTC|GMT)") ? "Z" : "");
        for (DateTimeFormatter format : FORMATS) {
            try {
                TemporalAccessor parsed = format.parse(spelled);
                LocalTime time = parsed.query(TemporalQueries.localTime());
                return new Moment(
                        LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time),
                        parsed.query(TemporalQueries.offset()));
            } catch (DateTimeException e) {
                // The next format may read it.
            }
        }
        throw new UnfitException("not a date in a known spelling");
    }

    static LocalTime parseTime(String text) throws UnfitException {
        for (DateTimeFormatter format : List.of(TIME, CLOCK, CHINESE_TIME)) {
            try {
                return LocalTime.parse(text, format);
            } catch (DateTimeParseException e) {
                // The next format may read it.
            }
        }
        throw new UnfitException("not a time of day");
    }

    private static String yearFirst(String text) throws UnfitException {
        Matcher compact = COMPACT.matcher(text);
        if (compact.matches()) {
            return compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7");
        }
        Matcher yearLast = YEAR_LAST.matcher(text);
        if (!yearLast.matches()) {
            return text;
        }
        // Reading 25/01/2024 and refusing 01/02/2024 is safe: whatever is stored has only one meaning.
        int first = Integer.parseInt(yearLast.group(1));
        int second = Integer.parseInt(yearLast.group(2));
        if (first != second && first <= 12 && second <= 12) {
            throw new UnfitException("day and month could be either way round");
        }
        return yearLast.replaceFirst(first > 12 ? "$3-$2-$1$4" : "$3-$1-$2$4");
    }

    private static DateTimeFormatterBuilder builder() {
        return new DateTimeFormatterBuilder().parseCaseInsensitive();
    }

    private static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
        return builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }
}
