package dev.custsync.cli.progress;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Figures and foreign text, fit for a terminal. */
public final class Words {

    private Words() {}

    public static String number(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Such as {@code 1 call} or {@code 2,000 calls}. */
    public static String count(long value, String noun) {
        return number(value) + " " + noun + (value == 1 ? "" : "s");
    }

    public static String rate(double perSecond) {
        return perSecond > 0 && perSecond < 10 ? Double.toString(perSecond) : number(Math.round(perSecond));
    }

    public static String percent(double share) {
        return (int) (100 * share) + "%";
    }

    /** In its two largest units. */
    public static String duration(long seconds) {
        Duration time = Duration.ofSeconds(seconds);
        if (time.toDays() > 0) {
            return time.toDays() + "d " + time.toHoursPart() + "h";
        }
        if (time.toHours() > 0) {
            return time.toHours() + "h " + time.toMinutesPart() + "m";
        }
        return time.toMinutes() > 0 ? time.toMinutes() + "m " + time.toSecondsPart() + "s" : seconds + "s";
    }

    /** In this machine's zone, with the date unless it is today. */
    public static String time(Instant instant) {
        ZonedDateTime local = instant.atZone(ZoneId.systemDefault());
        boolean today = local.toLocalDate().equals(LocalDate.now(local.getZone()));
        return DateTimeFormatter.ofPattern(today ? "HH:mm" : "yyyy-MM-dd HH:mm", Locale.ROOT)
                .format(local);
    }

    /** Text from the API or the tables must not move the cursor or start a line of its own. */
    public static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]", "\uFFFD");
    }

    public static String table(List<String> header, Stream<List<String>> rows) {
        return table(Stream.concat(Stream.of(header), rows).toList());
    }

    /** Rows in aligned columns. */
    public static String table(List<List<String>> rows) {
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream().map(Words::plain).toList())
                .toList();
        int[] widths = new int[cells.stream().mapToInt(List::size).max().orElse(0)];
        cells.forEach(row -> Arrays.setAll(widths, i -> Math.max(widths[i], i < row.size() ? width(row.get(i)) : 0)));
        return cells.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> row.get(i) + " ".repeat(widths[i] - width(row.get(i))))
                        .collect(Collectors.joining("  "))
                        .stripTrailing())
                .collect(Collectors.joining("\n"));
    }

    /** Chinese characters and emoji take two columns. */
    private static int width(String text) {
        return text.codePoints().map(point -> point >= 0x2E80 ? 2 : 1).sum();
    }
}
