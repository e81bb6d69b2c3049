package dev.custsync.runtime.table;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The tables that custsync keeps beside the user's. Installations share them, each with its own {@code name}. Keys are
 * {@code DECIMAL(20)} to hold every integer type, times are UTC, and stamps are microseconds since 1970.
 */
public final class OwnTables {

    private static final String NAME = "name VARCHAR(40) CHARACTER SET ascii COLLATE ascii_bin NOT NULL";

    private OwnTables() {}

    /** Each table's name, and the statement that creates it. */
    public static Map<String, String> definitions() {
        Map<String, String> tables = new LinkedHashMap<>();
        define(tables, "custsync_state", """
                  cluster_id VARCHAR(64) NULL COMMENT 'the Kafka cluster of the last leader',
                  first_key DECIMAL(20) NOT NULL COMMENT 'the highest key at the first start',
                  captured_key DECIMAL(20) NOT NULL COMMENT 'capture has dealt with keys up to this one',
                  floor_key DECIMAL(20) NOT NULL COMMENT 'sweeps skip keys up to this one',
                  settled_before BIGINT NOT NULL DEFAULT 0,
                  paused BOOLEAN NOT NULL DEFAULT FALSE,
                  max_concurrency INT NULL,
                  max_rate VARCHAR(20) NULL,
                  budget_day DATE NULL,
                  budget_calls BIGINT NOT NULL DEFAULT 0 COMMENT 'calls of runs on budget_day',
                  proven_pointers CHAR(36) NULL COMMENT 'a fingerprint of target.columns, once they have matched answers',
                  capture_mode VARCHAR(16) NULL,
                  capture_note VARCHAR(500) NULL COMMENT 'why capture polls',
                  waiting_note VARCHAR(500) NULL COMMENT 'why the leader publishes nothing',
                  PRIMARY KEY (name)
                """);
        define(tables, "custsync_runs", """
                  id BIGINT NOT NULL AUTO_INCREMENT,
                  kind VARCHAR(16) NOT NULL,
                  state VARCHAR(16) NOT NULL,
                  after_key DECIMAL(20) NOT NULL COMMENT 'the range starts above this key',
                  last_key DECIMAL(20) NOT NULL,
                  cursor_key DECIMAL(20) NOT NULL,
                  row_filter TEXT NULL,
                  row_limit BIGINT NULL,
                  pass INT NOT NULL DEFAULT 1,
                  whole_table BOOLEAN NOT NULL,
                  requested BIGINT NOT NULL DEFAULT 0,
                  problem VARCHAR(500) NULL,
                  created_at DATETIME(3) NOT NULL,
                  ended_at DATETIME(3) NULL,
                  PRIMARY KEY (id),
                  KEY by_state (name, state)
                """);
        define(tables, "custsync_misses", """
                  row_key DECIMAL(20) NOT NULL,
                  cust_id VARCHAR(255) NULL,
                  kind VARCHAR(16) NOT NULL COMMENT 'NOT_FOUND or FAILED',
                  reason VARCHAR(500) NOT NULL,
                  missed_at DATETIME(3) NOT NULL,
                  PRIMARY KEY (name, row_key)
                """);
        define(tables, "custsync_held", """
                  row_key DECIMAL(20) NOT NULL,
                  kind VARCHAR(16) NOT NULL COMMENT 'DETAIL, MISS, REPLAY or UNMATCHED',
                  weight BIGINT NOT NULL DEFAULT 0 COMMENT 'of two outcomes for a row, the heavier is kept',
                  message MEDIUMBLOB NOT NULL COMMENT 'an outcome that is paid for and not yet stored',
                  due BOOLEAN NOT NULL COMMENT 'true: the writer keeps trying; false: it waits for a retry',
                  PRIMARY KEY (name, row_key),
                  KEY by_due (name, due)
                """);
        define(tables, "custsync_replays", """
                  id BIGINT NOT NULL COMMENT 'the number of the latest replay',
                  state VARCHAR(16) NOT NULL,
                  since_millis BIGINT NULL,
                  counted_key DECIMAL(20) NULL COMMENT 'uncovered holds the rows up to this key',
                  uncovered BIGINT NOT NULL DEFAULT 0,
                  requested_at DATETIME(3) NOT NULL,
                  ended_at DATETIME(3) NULL,
                  PRIMARY KEY (name)
                """);
        define(tables, "custsync_replay_parts", """
                  replay_id BIGINT NOT NULL,
                  part INT NOT NULL COMMENT 'a partition of the details topic',
                  first_offset BIGINT NOT NULL,
                  next_offset BIGINT NOT NULL,
                  end_offset BIGINT NOT NULL,
                  written BIGINT NOT NULL DEFAULT 0,
                  unfit BIGINT NOT NULL DEFAULT 0,
                  problem VARCHAR(500) NULL,
                  oldest_stamp BIGINT NULL,
                  PRIMARY KEY (name, replay_id, part)
                """);
        return tables;
    }

    private static void define(Map<String, String> tables, String table, String columns) {
        tables.put(
                table,
                "CREATE TABLE " + table + " (\n  " + NAME + ",\n" + columns
                        + ") ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin");
    }
}
