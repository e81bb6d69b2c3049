package dev.custsync.runtime.replay;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Requests, shows and cancels an installation's replay. The writer does the work. Only the latest one is kept. */
public final class Replays {

    private final JdbcTemplate jdbc;
    private final String name;

    public Replays(JdbcTemplate jdbc, String name) {
        this.jdbc = jdbc;
        this.name = name;
    }

    /** The new replay, or nothing if another is still under way. */
    public Optional<Replay> request(@Nullable Instant since) {
        Long millis = since == null ? null : Math.max(0, since.toEpochMilli());
        int requested = jdbc.update("""
                UPDATE custsync_replays SET id = id + 1, state = 'REQUESTED', since_millis = ?, counted_key = NULL,
                  uncovered = 0, requested_at = UTC_TIMESTAMP(3), ended_at = NULL
                WHERE name = ? AND ended_at IS NOT NULL""", millis, name);
        if (requested == 0) {
            requested = jdbc.update("""
                    INSERT IGNORE INTO custsync_replays (name, id, state, since_millis, requested_at)
                    VALUES (?, 1, 'REQUESTED', ?, UTC_TIMESTAMP(3))""", name, millis);
        }
        return requested == 0 ? Optional.empty() : latest();
    }

    public Optional<Replay> latest() {
        return jdbc.query("""
                SELECT r.*, p.* FROM custsync_replays r LEFT JOIN (
                  SELECT replay_id, SUM(next_offset - first_offset) AS passed, SUM(end_offset - first_offset) AS total,
                    SUM(written) AS written, SUM(unfit) AS unfit, MAX(problem) AS problem
                  FROM custsync_replay_parts WHERE name = ? GROUP BY replay_id) p ON p.replay_id = r.id
                WHERE r.name = ?""", (row, n) -> replayOf(row), name, name).stream().findFirst();
    }

    /** Whether there was one to cancel. What it has written stays. */
    public boolean cancel() {
        String sql = "UPDATE custsync_replays SET state = 'CANCELLED', ended_at = UTC_TIMESTAMP(3)"
                + " WHERE name = ? AND ended_at IS NULL";
        return jdbc.update(sql, name) > 0;
    }

    private static Replay replayOf(ResultSet row) throws SQLException {
        Replay.State state = Replay.State.valueOf(row.getString("state"));
        Long since = row.getObject("since_millis", Long.class);
        LocalDateTime ended = row.getObject("ended_at", LocalDateTime.class);
        return new Replay(
                row.getLong("id"),
                state,
                since == null ? null : Instant.ofEpochMilli(since),
                row.getObject("requested_at", LocalDateTime.class).toInstant(ZoneOffset.UTC),
                ended == null ? null : ended.toInstant(ZoneOffset.UTC),
                row.getLong("passed"),
                row.getLong("total"),
                row.getLong("written"),
                row.getLong("unfit"),
                row.getString("problem"),
                state == Replay.State.DONE ? Long.valueOf(row.getLong("uncovered")) : null);
    }
}
