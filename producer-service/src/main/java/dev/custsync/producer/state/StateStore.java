package dev.custsync.producer.state;

import dev.custsync.model.Rate;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** Reads and changes this installation's row of {@code custsync_state}. */
public final class StateStore {

    private static final int LONGEST_NOTE = 500;

    private final JdbcTemplate jdbc;
    private final String name;

    public StateStore(JdbcTemplate jdbc, String name) {
        this.jdbc = jdbc;
        this.name = name;
    }

    /** The first start decides which rows are "existing". */
    public void createIfAbsent(BigInteger highestKey, Settings.ExistingRows existingRows) {
        jdbc.update(
                "INSERT INTO custsync_state (name, first_key, captured_key, floor_key) VALUES (?, ?, ?, ?)"
                        + " ON DUPLICATE KEY UPDATE name = name",
                name,
                new BigDecimal(highestKey),
                new BigDecimal(highestKey),
                new BigDecimal(existingRows == Settings.ExistingRows.ALL ? KeyRange.BELOW_ALL : highestKey));
    }

    public State read() {
        return jdbc.query("SELECT * FROM custsync_state WHERE name = ?", (row, n) -> stateOf(row), name).stream()
                .findFirst()
                .orElseThrow(() -> new SetupException(
                        "The row '" + name + "' has been deleted from custsync_state. Restart the producer."));
    }

    public void saveCluster(String clusterId) {
        set("cluster_id = ?", clusterId);
    }

    public void saveCaptured(BigInteger key) {
        set("captured_key = ?", new BigDecimal(key));
    }

    public void saveSettledBefore(long stamp) {
        set("settled_before = ?", stamp);
    }

    public void saveBudget(LocalDate day, long calls) {
        set("budget_day = ?, budget_calls = ?", day.toString(), calls);
    }

    public void saveNotes(State.Notes notes) {
        set(
                "capture_mode = ?, capture_note = LEFT(?, " + LONGEST_NOTE + "), waiting_note = LEFT(?, " + LONGEST_NOTE
                        + ")",
                notes.captureMode(),
                notes.capture(),
                notes.waiting());
    }

    public void savePaused(boolean paused) {
        set("paused = ?", paused);
    }

    /** Null lifts a limit. */
    public void saveLimits(@Nullable Integer concurrency, @Nullable Rate rate) {
        set("max_concurrency = ?, max_rate = ?", concurrency, rate == null ? null : rate.toString());
    }

    /** Clears the floor, unless it lies above what a run has covered. */
    public void clearFloor(BigInteger covered) {
        set(
                "floor_key = IF(floor_key <= ?, ?, floor_key)",
                new BigDecimal(covered),
                new BigDecimal(KeyRange.BELOW_ALL));
    }

    public void raiseFloor(BigInteger key) {
        set("floor_key = GREATEST(floor_key, ?)", new BigDecimal(key));
    }

    private void set(String assignments, @Nullable Object... values) {
        @Nullable Object[] arguments = Arrays.copyOf(values, values.length + 1);
        arguments[values.length] = name;
        jdbc.update("UPDATE custsync_state SET " + assignments + " WHERE name = ?", arguments);
    }

    private static State stateOf(ResultSet row) throws SQLException {
        String rate = row.getString("max_rate");
        return new State(
                row.getString("cluster_id"),
                row.getBigDecimal("first_key").toBigInteger(),
                row.getBigDecimal("captured_key").toBigInteger(),
                row.getBigDecimal("floor_key").toBigInteger(),
                row.getLong("settled_before"),
                row.getBoolean("paused"),
                row.getObject("max_concurrency", Integer.class),
                rate == null ? null : Rate.parse(rate),
                row.getObject("budget_day", LocalDate.class),
                row.getLong("budget_calls"),
                new State.Notes(
                        row.getString("capture_mode"), row.getString("capture_note"), row.getString("waiting_note")));
    }
}
