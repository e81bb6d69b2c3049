package dev.custsync.producer.admin.inspect;

import dev.custsync.model.Miss;
import dev.custsync.producer.admin.sql.RangeReader;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.SourceSql;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The misses whose rows are still failed or not found. */
public final class Failures {

    /** The rows that missed for one reason. */
    public record Group(
            String kind, String reason, long rows, @Nullable String example) {}

    /** The largest group first. */
    public record Groups(List<Group> groups) {}

    record Failure(BigInteger key, @Nullable String id, String kind, String reason, LocalDateTime at) {}

    private static final int MOST_GROUPS = 1_000;
    private static final String OTHER_REASONS = "other reasons";

    private final RangeReader reader;
    private final RangeReader.Keys misses;
    private final String stillMissed;

    Failures(Settings settings, RangeReader reader) {
        this.reader = reader;
        this.misses = RangeReader.Keys.own("custsync_misses", settings);
        SourceSql source = new SourceSql(settings.source());
        SourceSettings.Statuses statuses = settings.source().statuses();
        this.stillMissed =
                " AND (SELECT s." + source.status() + " FROM " + source.table() + " s WHERE s." + source.key()
                        + " = custsync_misses.row_key) IN (" + statuses.failed() + ", " + statuses.notFound() + ")";
    }

    Groups grouped() {
        Map<List<String>, Group> groups = new HashMap<>();
        reader.walk(misses, 1, this::groupsIn, found -> {
            for (Group group : found) {
                boolean room = groups.size() < MOST_GROUPS || groups.containsKey(List.of(group.kind(), group.reason()));
                String reason = room ? group.reason() : OTHER_REASONS;
                Group earlier = groups.getOrDefault(
                        List.of(group.kind(), reason), new Group(group.kind(), reason, 0, group.example()));
                groups.put(
                        List.of(group.kind(), reason),
                        new Group(group.kind(), reason, earlier.rows() + group.rows(), earlier.example()));
            }
            return true;
        });
        return new Groups(groups.values().stream()
                .sorted(Comparator.comparingLong(Group::rows).reversed().thenComparing(Group::reason))
                .toList());
    }

    /** In key order. */
    void forEach(Consumer<Failure> action) {
        reader.walk(misses, 1, this::failuresIn, found -> {
            found.forEach(action);
            return true;
        });
    }

    private List<Group> groupsIn(KeyRange range) {
        return reader.jdbc()
                .query(
                        "SELECT kind, reason, COUNT(*), MIN(cust_id)" + misses.fromWithin(range) + stillMissed
                                + " GROUP BY 1, 2",
                        (row, n) -> new Group(kindOf(row), row.getString(2), row.getLong(3), row.getString(4)));
    }

    private List<Failure> failuresIn(KeyRange range) {
        return reader.jdbc()
                .query(
                        "SELECT *" + misses.fromWithin(range) + stillMissed + " ORDER BY row_key",
                        (row, n) -> new Failure(
                                row.getBigDecimal("row_key").toBigInteger(),
                                row.getString("cust_id"),
                                kindOf(row),
                                row.getString("reason"),
                                row.getObject("missed_at", LocalDateTime.class)));
    }

    private static String kindOf(ResultSet row) throws SQLException {
        return RunView.word(Miss.Kind.valueOf(row.getString("kind")));
    }
}
