package dev.custsync.cli.init;

import static java.util.Objects.requireNonNull;

import dev.custsync.runtime.settings.TargetSettings;
import dev.custsync.runtime.table.Sql;
import dev.custsync.runtime.table.Table;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.util.DigestUtils;

/**
 * Finds the rows that stand in the way of a unique key on the customer id.
 *
 * <p>With no index on that column, a GROUP BY would be one long statement. So the ids are read in pages and compared
 * here, as 64-bit hashes of their sort keys, which are equal where the collation takes two ids for the same. If the
 * hashes outgrow their memory, they are split by their low bits and each part gets a pass of its own.
 */
final class Duplicates {

    private static final int PAGE = 20_000;
    private static final int MOST_HASHES = 8 << 20;

    /** How many ids occur more than once, and how many rows would have to go. */
    record Count(long ids, long surplus) {}

    private record Entry(Object key, @Nullable Long hash) {}

    private final JdbcTemplate jdbc;
    private final String table;
    private final String id;
    private final Optional<String> key;
    private final int page;
    private final int mostHashes;
    private long[] hashes = new long[1];
    private int size;

    Duplicates(JdbcTemplate jdbc, Table table, String id, int page, int mostHashes) {
        this.jdbc = jdbc;
        this.table = Sql.quote(table.name());
        this.id = Sql.quote(id);
        this.key = table.soleKey().map(column -> Sql.quote(column.name()));
        this.page = page;
        this.mostHashes = mostHashes;
    }

    static Optional<String> problem(JdbcTemplate jdbc, TargetSettings target) {
        return Table.inspect(jdbc, target.table())
                .filter(table -> !table.isUnique(target.id()))
                .flatMap(table -> new Duplicates(jdbc, table, target.id(), PAGE, MOST_HASHES).explain(target));
    }

    private Optional<String> explain(TargetSettings target) {
        Count count = count();
        if (count.ids() == 0) {
            return Optional.empty();
        }
        String repeated = " FROM " + table + " GROUP BY " + id + " HAVING COUNT(" + id + ") > 1";
        String removal = key.map(
                        column -> "To keep only the row with the highest key of each, after a backup:\n  DELETE d FROM "
                                + table + " AS d JOIN (SELECT " + id + " AS customer, MAX(" + column + ") AS kept"
                                + repeated
                                + ") AS k ON d." + id + " = k.customer AND d." + column + " < k.kept;")
                .orElse("Delete all but one row of each.");
        return Optional.of(String.join(
                "\n",
                List.of(
                        target.table() + " cannot get its unique key on " + target.id() + ": " + count.ids()
                                + " ids have duplicates, with " + count.surplus() + " rows too many. To see them:",
                        "  SELECT " + id + ", COUNT(*)" + repeated + ";",
                        removal,
                        "Ids that differ only by case count as one under a _ci collation. If they are different"
                                + " customers, give the column the collation utf8mb4_bin instead.")));
    }

    Count count() {
        if (key.isEmpty()) {
            // With no key to page by, only the server can do it. It takes no lock.
            return requireNonNull(jdbc.queryForObject(
                    "SELECT COUNT(*), COALESCE(SUM(n - 1), 0) FROM (SELECT COUNT(" + id + ") AS n FROM " + table
                            + " GROUP BY " + id + " HAVING n > 1) AS repeated",
                    (row, n) -> new Count(row.getLong(1), row.getLong(2))));
        }
        Count total = new Count(0, 0);
        for (int part = 0, parts = 1; part < parts; part++) {
            long rows = collect(part, parts);
            if (parts == 1 && rows > mostHashes) {
                parts = (int) (rows / mostHashes) + 1;
                collect(part, parts);
            }
            total = plusRepeats(total);
        }
        return total;
    }

    private long collect(int part, int parts) {
        size = 0;
        return scan(hash -> {
            if (Math.floorMod(hash, parts) == part && (parts > 1 || size < mostHashes)) {
                hashes = size < hashes.length ? hashes : Arrays.copyOf(hashes, size + size / 2 + 1);
                hashes[size++] = hash;
            }
        });
    }

    private Count plusRepeats(Count before) {
        Arrays.sort(hashes, 0, size);
        long ids = before.ids();
        long surplus = before.surplus();
        for (int i = 1; i < size; i++) {
            if (hashes[i] == hashes[i - 1]) {
                surplus++;
                ids += i == 1 || hashes[i] != hashes[i - 2] ? 1 : 0;
            }
        }
        return new Count(ids, surplus);
    }

    private long scan(LongConsumer each) {
        String column = key.orElseThrow();
        // Trailing spaces are dropped only where the collation ignores them.
        String select = "SELECT " + column + ", WEIGHT_STRING(IF(" + id + " = RTRIM(" + id + "), RTRIM(" + id
                + "), CONCAT(" + id + "))) FROM " + table;
        String order = " ORDER BY " + column + " LIMIT " + page;
        long rows = 0;
        for (List<Entry> entries = read(select + order); !entries.isEmpty(); ) {
            for (Entry entry : entries) {
                if (entry.hash() != null) {
                    each.accept(entry.hash());
                }
            }
            rows += entries.size();
            entries = read(
                    select + " WHERE " + column + " > ?" + order,
                    entries.get(entries.size() - 1).key());
        }
        return rows;
    }

    private List<Entry> read(String sql, Object... parameters) {
        return jdbc.query(sql, (row, n) -> new Entry(row.getObject(1), hash(row.getBytes(2))), parameters);
    }

    private static @Nullable Long hash(byte @Nullable [] sortKey) {
        return sortKey == null
                ? null
                : ByteBuffer.wrap(DigestUtils.md5Digest(sortKey)).getLong();
    }
}
