package dev.custsync.writer;

import static dev.custsync.writer.Installation.eventually;
import static dev.custsync.writer.Outcomes.detail;
import static dev.custsync.writer.Outcomes.rightRows;
import static dev.custsync.writer.Outcomes.samples;
import static dev.custsync.writer.Outcomes.statuses;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.runtime.replay.Replay;
import dev.custsync.runtime.replay.Replays;
import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.database.Schema;
import java.sql.Connection;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.JdbcTemplate;

class ReplayTest {

    private final Schema schema = Sandbox.database().newSchema();
    private final Installation writer = new Installation(schema);
    private final Replays replays = new Replays(new JdbcTemplate(schema.dataSource()), writer.name);

    @AfterEach
    void stop() {
        writer.close();
    }

    @Test
    void twoReplicasRebuildTheTableAndChangeNoStatus() {
        LegacyTables.create(schema, 10_003);
        writer.start().start().write(samples(1, 10_000));
        schema.execute("TRUNCATE cust_detail");
        schema.execute("DELETE FROM cust_info WHERE id = 1");
        schema.execute("UPDATE cust_info SET status = 0 WHERE id = 2");
        schema.execute("UPDATE cust_info SET status = 1 WHERE id > 10000");
        String before = statuses(schema);

        assertThat(replays.request(null)).isPresent();
        Replay replay = finished();

        assertThat(replay)
                .extracting(Replay::read, Replay::total, Replay::written, Replay::unfit, Replay::uncovered)
                .containsExactly(10_000L, 10_000L, 9_999L, 0L, 3L);
        assertThat(statuses(schema)).isEqualTo(before);
        assertThat(rightRows(schema)).isEqualTo(9_998);
        assertThat(schema.count("SELECT COUNT(*) FROM cust_detail WHERE cust_id = 'C0000001'"))
                .isZero();
    }

    @Test
    void aNewColumnIsFilledAndWhatDoesNotFitIsCounted() {
        LegacyTables.create(schema, 3);
        writer.set("custsync.target.columns.city", "/city").start();
        writer.write(List.of(detail(1, "{\"city\": \"Oslo\", \"level\": 1}")));
        Instant between = Instant.now();
        writer.write(List.of(
                detail(2, "C0000002", Outcomes.AT + 1, "{\"city\": \"Oslo\", \"level\": 2}"),
                detail(3, "C0000003", Outcomes.AT + 1, "{\"city\": \"Oslo\", \"level\": \"gold\"}")));
        writer.stop();
        schema.execute("ALTER TABLE cust_detail ADD level INT");
        writer.set("custsync.target.columns.level", "/level").start();

        assertThat(replays.request(between)).isPresent();
        assertThat(finished())
                .extracting(Replay::written, Replay::unfit, Replay::problem, Replay::uncovered)
                .containsExactly(1L, 1L, "column level: not a number", 1L);
        assertThat(levels()).containsExactly(null, "2", null);

        assertThat(replays.request(null)).isPresent();
        assertThat(finished().uncovered()).isZero();
        assertThat(levels()).containsExactly("1", "2", null);
        assertThat(statuses(schema)).isEqualTo("111");
    }

    @Test
    void aReplayGoesOnAfterARestartFromWhereItWasAndEndsWhereTheTopicEndedAtItsStart() {
        LegacyTables.create(schema, 210);
        writer.start().write(samples(1, 200));
        schema.execute("TRUNCATE cust_detail");
        // The record of the second partition's progress fails, so that the replay cannot end.
        schema.execute("CREATE TRIGGER stuck BEFORE UPDATE ON custsync_replay_parts FOR EACH ROW"
                + " IF NEW.part = 1 THEN SIGNAL SQLSTATE '45000'; END IF");
        assertThat(replays.request(null)).isPresent();
        eventually().until(() -> replays.latest().orElseThrow().read() > 0);
        long readBefore = replays.latest().orElseThrow().read();
        assertThat(replays.request(null)).isEmpty();
        writer.write(samples(201, 210));
        assertThat(statuses(schema)).isEqualTo("1".repeat(210));

        writer.stop();
        schema.execute("DROP TRIGGER stuck");
        schema.execute("TRUNCATE cust_detail");
        writer.start();

        assertThat(finished()).extracting(Replay::total, Replay::written).containsExactly(200L, 200L);
        assertThat(rightRows(schema)).isEqualTo(200 - readBefore);
    }

    @Test
    void aLockedDetailRowIsRewrittenAfterwardsAndACancelledReplayMakesRoomForTheNext() throws Exception {
        LegacyTables.create(schema, 3);
        writer.start().write(samples(1, 3));
        schema.execute("UPDATE cust_detail SET age = 0");
        writer.stop();
        assertThat(replays.request(null)).isPresent();
        assertThat(replays.cancel()).isTrue();
        assertThat(replays.cancel()).isFalse();
        assertThat(replays.latest().orElseThrow().state()).isEqualTo(Replay.State.CANCELLED);
        writer.start();

        try (Connection user = schema.connect()) {
            user.setAutoCommit(false);
            user.createStatement().execute("UPDATE cust_detail SET age = 1 WHERE cust_id = 'C0000002'");
            assertThat(replays.request(null).orElseThrow().id()).isEqualTo(2);
            finished();
            assertThat(rightRows(schema)).isEqualTo(2);
            user.commit();
        }
        eventually().until(() -> rightRows(schema) == 3);
    }

    private Replay finished() {
        return eventually().until(() -> replays.latest().orElseThrow(), replay -> replay.state() == Replay.State.DONE);
    }

    private List<String> levels() {
        return schema.column("SELECT level FROM cust_detail ORDER BY cust_id");
    }
}
