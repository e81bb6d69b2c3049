package dev.custsync.writer.replay;

import static java.util.stream.Collectors.joining;

import dev.custsync.runtime.replay.Replay.State;
import dev.custsync.writer.store.OutcomeStore;
import dev.custsync.writer.store.Tally;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * How far one replay has come. Every change names the value that it expects to find, so when two replicas do the same
 * step, it counts once.
 */
record Progress(JdbcTemplate jdbc, String name, long id) {

    /** The offsets of one partition that are left to read. */
    record Part(int partition, long next, long end) {

        boolean isRead() {
            return next >= end;
        }
    }

    /** The end of the year 9999, for a replay that has read nothing. */
    static final long NO_STAMP = 253_402_300_799_000_000L;

    /** One statement, so that all ends are from the same replica's look at the topic. */
    void begin(List<Part> parts) {
        jdbc.update("DELETE FROM custsync_replay_parts WHERE name = ? AND replay_id < ?", name, id);
        jdbc.update(
                "INSERT IGNORE INTO custsync_replay_parts (name, replay_id, part, first_offset, next_offset, end_offset)"
                        + " VALUES "
                        + parts.stream()
                                .map(part -> "(?, " + id + ", " + part.partition() + ", " + part.next() + ", "
                                        + part.next() + ", " + part.end() + ")")
                                .collect(joining(", ")),
                parts.stream().map(part -> name).toArray());
        move(State.REQUESTED, State.READING);
    }

    List<Part> parts() {
        return jdbc.query(
                "SELECT part, next_offset, end_offset FROM custsync_replay_parts WHERE name = ? AND replay_id = ?",
                (row, n) -> new Part(row.getInt(1), row.getLong(2), row.getLong(3)),
                name,
                id);
    }

    /** False if someone else has moved the part. */
    boolean advance(Part part, long next, Tally tally, long oldestStamp) {
        String sql = """
                UPDATE custsync_replay_parts SET next_offset = ?, written = written + ?, unfit = unfit + ?,
                  problem = COALESCE(problem, LEFT(?, 500)), oldest_stamp = LEAST(COALESCE(oldest_stamp, ?), ?)
                WHERE name = ? AND replay_id = ? AND part = ? AND next_offset = ?""";
        int changed = jdbc.update(
                sql,
                next,
                tally.of(Tally.Result.DONE),
                tally.of(Tally.Result.UNFIT),
                tally.problem(),
                NO_STAMP,
                oldestStamp,
                name,
                id,
                part.partition(),
                part.next());
        return changed > 0;
    }

    long oldestStamp() {
        Long oldest = jdbc.queryForObject(
                "SELECT MIN(oldest_stamp) FROM custsync_replay_parts WHERE name = ? AND replay_id = ?",
                Long.class,
                name,
                id);
        return oldest == null ? NO_STAMP : oldest;
    }

    BigInteger countedKey() {
        return Optional.ofNullable(jdbc.queryForObject(
                        "SELECT MAX(counted_key) FROM custsync_replays WHERE name = ? AND id = ?",
                        BigDecimal.class,
                        name,
                        id))
                .map(BigDecimal::toBigInteger)
                .orElse(OutcomeStore.BEFORE_FIRST_KEY);
    }

    void counted(BigInteger after, OutcomeStore.Step step) {
        jdbc.update(
                "UPDATE custsync_replays SET counted_key = ?, uncovered = uncovered + ?"
                        + " WHERE name = ? AND id = ? AND (counted_key IS NULL OR counted_key = ?)",
                new BigDecimal(step.lastKey()),
                step.count(),
                name,
                id,
                new BigDecimal(after));
    }

    void move(State from, State to) {
        jdbc.update(
                "UPDATE custsync_replays SET state = ?, ended_at = IF(?, UTC_TIMESTAMP(3), NULL)"
                        + " WHERE name = ? AND id = ? AND state = ?",
                to.name(),
                to == State.DONE,
                name,
                id,
                from.name());
    }
}
