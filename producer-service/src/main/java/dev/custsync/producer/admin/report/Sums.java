package dev.custsync.producer.admin.report;

import dev.custsync.producer.admin.web.Refusal;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Adds up the rows of many statements by their groups. */
final class Sums {

    static final int MOST_GROUPS = 100_000;

    /**
     * One row of one statement.
     *
     * @param group equal for rows that the server would group together
     * @param cells text for the group's columns, and numbers for the others
     */
    record Line(List<@Nullable String> group, List<@Nullable Object> cells) {}

    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");

    private final Map<List<@Nullable String>, List<@Nullable Object>> groups = new HashMap<>();

    void add(Line line) {
        List<@Nullable Object> cells = groups.putIfAbsent(line.group(), new ArrayList<>(line.cells()));
        for (int i = 0; cells != null && i < cells.size(); i++) {
            if (line.cells().get(i) instanceof BigDecimal more) {
                cells.set(i, cells.get(i) instanceof BigDecimal sum ? sum.add(more) : more);
            }
        }
        if (groups.size() > MOST_GROUPS) {
            throw new Refusal("The report has more than " + MOST_GROUPS + " groups. Group by something coarser.");
        }
    }

    /** By their columns, from left to right. */
    List<List<@Nullable Object>> rows() {
        Comparator<Object> byValue = Comparator.comparing(Sums::number, Comparator.nullsLast(BigDecimal::compareTo))
                .thenComparing(Object::toString);
        return groups.values().stream()
                .sorted((a, b) -> Arrays.compare(a.toArray(), b.toArray(), Comparator.nullsFirst(byValue)))
                .toList();
    }

    private static @Nullable BigDecimal number(Object cell) {
        return NUMBER.matcher(cell.toString()).matches() ? new BigDecimal(cell.toString()) : null;
    }
}
