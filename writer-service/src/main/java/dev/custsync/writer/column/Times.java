package dev.custsync.writer.column;

import dev.custsync.runtime.table.Table.Column;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import tools.jackson.databind.JsonNode;

/** Converters for dates and times. Neither the JVM's time zone nor the driver's plays any part. */
final class Times {

    private static final int LONGEST_TEXT = 64;

    private Times() {}

    static Object date(JsonNode value) throws UnfitException {
        LocalDateTime local = Moment.parse(text(value)).local();
        if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
            throw new UnfitException("has a time of day, which date drops");
        }
        return withinYears(local).toLocalDate().toString();
    }

    static Converter time(Column column) {
        return value -> format(Moment.parseTime(text(value)), column);
    }

    /** A time with an offset becomes UTC in a {@code DATETIME}, and that instant in a {@code TIMESTAMP}. */
    static Converter dateTime(Column column) {
        boolean timestamp = column.dataType().equals("timestamp");
        return value -> {
            Moment moment = Moment.parse(text(value));
            ZoneOffset offset = moment.offset();
            LocalDateTime local = withinYears(
                    withinYears(moment.local()).minusSeconds(offset == null ? 0 : offset.getTotalSeconds()));
            String written = local.toLocalDate() + " " + format(local.toLocalTime(), column);
            if (!timestamp) {
                return written;
            }
            Instant instant = local.toInstant(ZoneOffset.UTC);
            if (instant.getEpochSecond() < 1 || instant.getEpochSecond() > Integer.MAX_VALUE) {
                throw new UnfitException("out of range for timestamp");
            }
            return offset == null ? written : instant;
        };
    }

    private static String format(LocalTime time, Column column) throws UnfitException {
        if (time.toNanoOfDay() % (int) Math.pow(10, 9 - column.fractionalDigits()) != 0) {
            throw new UnfitException("has a fraction of a second that " + column.columnType() + " would round");
        }
        return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    private static LocalDateTime withinYears(LocalDateTime local) throws UnfitException {
        if (local.getYear() < 1 || local.getYear() > 9999) {
            throw new UnfitException("the year is out of range");
        }
        return local;
    }

    private static String text(JsonNode value) throws UnfitException {
        String text = Texts.of(value);
        if (text.length() > LONGEST_TEXT) {
            throw new UnfitException("not a date or time");
        }
        return Spelling.plain(text);
    }
}
