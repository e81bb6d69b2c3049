package dev.custsync.producer.admin.status;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.custsync.producer.admin.census.Tally;
import dev.custsync.producer.lead.LeaderLock;
import dev.custsync.producer.run.Run;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.state.State;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.replay.Replays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * What the database says about the installation.
 *
 * @param active in the order of their turns
 * @param unfitAnswers those of the held answers that wait for a retry
 */
record Stored(
        State state,
        List<Run> active,
        boolean leader,
        long heldAnswers,
        long unfitAnswers,
        @Nullable ReplayView replay) {

    private static final int MOST_HELD = 100_000;

    static Stored read(JdbcTemplate jdbc, String name, StateStore states, RunStore runs) {
        State state = states.read();
        List<Run> active = runs.active();
        boolean leader = LeaderLock.isHeld(jdbc, name);
        ReplayView replay = new Replays(jdbc, name)
                .latest()
                .filter(latest -> !latest.hasEnded())
                .map(ReplayView::of)
                .orElse(null);
        return requireNonNull(jdbc.queryForObject(
                "SELECT COUNT(*), SUM(NOT due) FROM (SELECT due FROM custsync_held WHERE name = ? LIMIT " + MOST_HELD
                        + ") held",
                (row, n) -> new Stored(state, active, leader, row.getLong(1), row.getLong(2), replay),
                name));
    }

    /** The rows that have yet to be requested, given how many are on their way. A run's condition counts as true. */
    long unrequested(Tally tally, long onTheirWay) {
        long rows = Math.max(0, tally.within(KeyRange.ALL.above(state.floor())).pending() - onTheirWay);
        for (Run run : active) {
            if (!run.kind().isSweep() && run.pass() == 1) {
                KeyRange rest = run.order().range().above(run.cursor());
                long own = tally.within(run.kind() == Run.Kind.BACKFILL ? rest.upTo(state.floor()) : rest)
                        .takenBy(run.kind());
                rows += Math.min(own, requireNonNullElse(run.order().limit(), Long.MAX_VALUE) - run.requested());
            }
        }
        return rows;
    }

    boolean hasUsersRun() {
        return active.stream().anyMatch(run -> !run.kind().isSweep());
    }
}
