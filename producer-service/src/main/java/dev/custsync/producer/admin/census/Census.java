package dev.custsync.producer.admin.census;

import dev.custsync.producer.run.Run;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.scan.Stride;
import dev.custsync.producer.state.State;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Keeps the counts, with no index on the status and no long statement. When someone asks, it spends a moment on the
 * segments that are changing. The others it visits at a pace that nobody notices, a little faster while someone watches.
 */
public final class Census implements AutoCloseable {

    private static final int SEGMENT_ROWS = 20_000;
    private static final long ROUND = Duration.ofMillis(80).toNanos();
    private static final long SMALL_ROUND = Duration.ofSeconds(1).toNanos();
    private static final long BETWEEN_ROUNDS = Duration.ofMillis(500).toNanos();
    private static final long WATCHED_FOR = Duration.ofSeconds(3).toNanos();
    private static final long CHANGING_AGE = Duration.ofSeconds(5).toNanos();
    private static final long QUIET_AGE_PER_SEGMENT = Duration.ofSeconds(10).toNanos();
    private static final int REST_WHILE_WATCHED = 5;
    private static final int REST_ALONE = 150;

    private final Stepper stepper;
    private final JdbcTemplate jdbc;
    private final Stride stride = new Stride();
    private final Queue<CompletableFuture<Void>> askers = new ConcurrentLinkedQueue<>();
    private final Loop loop;
    private volatile Tally tally = Tally.unknown();
    private volatile @Nullable Activity activity;
    private boolean sampled;
    private long roundAt = System.nanoTime() - WATCHED_FOR;

    public Census(Stepper stepper, JdbcTemplate jdbc, Pulses pulses) {
        this.stepper = stepper;
        this.jdbc = jdbc;
        this.loop = Loop.start("census", pulses, this::turn);
    }

    /** Tells it where to look. {@code runs} are the active ones and those that ended lately. */
    public void follow(State state, List<Run> runs) {
        Activity earlier = activity;
        activity = new Activity(state, runs, earlier, System.nanoTime());
        if (earlier == null) {
            loop.wake();
        }
    }

    public Tally latest() {
        return tally;
    }

    /** Completes once the segments that are changing have had their moment. */
    public CompletableFuture<Void> refresh() {
        CompletableFuture<Void> asker = new CompletableFuture<>();
        if (activity == null) {
            asker.complete(null);
        } else {
            askers.add(asker);
            loop.wake();
        }
        return asker;
    }

    private Duration turn() {
        Activity now = activity;
        if (now == null) {
            return Duration.ofNanos(CHANGING_AGE);
        }
        long start = System.nanoTime();
        List<CompletableFuture<Void>> waiting =
                Stream.generate(askers::poll).takeWhile(Objects::nonNull).toList();
        try {
            if (!sampled) {
                KeyRange keys = keys();
                tally = new Tally(Sampling.guess(stepper, jdbc, keys), keys);
                sampled = true;
                round(now, start);
            } else if (waiting.isEmpty()) {
                return visit(now, start);
            } else if (start - roundAt > BETWEEN_ROUNDS || tally.isSmall()) {
                round(now, start);
            }
            return Duration.ofMillis(100);
        } finally {
            waiting.forEach(asker -> asker.complete(null));
        }
    }

    private void round(Activity now, long start) {
        roundAt = start;
        tally = tally.withKeys(keys());
        if (!tally.isSmall()) {
            // One quiet segment too, so that changes made by hand show in the end.
            recountOldest(now, segment -> !segment.isGuess());
        }
        boolean more = true;
        while (more) {
            boolean small = tally.isSmall();
            more = System.nanoTime() - start < (small ? SMALL_ROUND : ROUND)
                    && recountOldest(
                            now, segment -> segment.countedBefore(start) && (small || now.isChanging(segment)));
        }
    }

    private Duration visit(Activity now, long start) {
        long quietAge = QUIET_AGE_PER_SEGMENT * tally.segments().size();
        boolean worked = recountOldest(
                        now, segment -> segment.countedBefore(start - CHANGING_AGE) && now.isChanging(segment))
                || recountOldest(now, segment -> segment.countedBefore(start - quietAge) || now.isOutdated(segment));
        long end = System.nanoTime();
        return Duration.ofNanos(
                worked
                        ? Math.min(
                                quietAge,
                                (end - start) * (end - roundAt < WATCHED_FOR ? REST_WHILE_WATCHED : REST_ALONE))
                        : CHANGING_AGE);
    }

    private boolean recountOldest(Activity now, Predicate<Segment> due) {
        Optional<Segment> oldest =
                tally.segments().stream().filter(due).min((a, b) -> Long.signum(a.countedAt() - b.countedAt()));
        oldest.ifPresent(segment ->
                tally = tally.replacing(segment, stride.timed(() -> countHead(segment, now.floor()))));
        stride.atMost(SEGMENT_ROWS);
        return oldest.isPresent();
    }

    /** No counted segment spans the floor, so the rows that it holds back can be told exactly. */
    private Segment countHead(Segment segment, BigInteger floor) {
        long start = System.nanoTime();
        int rows = Math.max(segment.rows(), stride.rows());
        KeyRange belowFloor = segment.range().upTo(floor);
        // One more than it held, so that a full segment is not split for the empty keys at its end.
        KeyRange head = stepper.firstRows(
                belowFloor.isEmpty() ? segment.range() : belowFloor, segment.isGuess() ? rows : rows + 1);
        Counts counts = Counts.of(
                stepper.countByStatus(head, "TRUE"), stepper.source().settings().statuses());
        return new Segment(head, counts, rows, start);
    }

    private KeyRange keys() {
        BigInteger highest = stepper.highestKey();
        BigInteger lowest = stepper.firstRows(KeyRange.ALL, 1).last();
        return new KeyRange(lowest.subtract(BigInteger.ONE).min(highest), highest);
    }

    @Override
    public void close() {
        loop.close();
    }
}
