package dev.custsync.producer.admin.sql;

import com.zaxxer.hikari.HikariDataSource;
import dev.custsync.producer.admin.web.Refusal;
import dev.custsync.producer.scan.KeyRange;
import dev.custsync.producer.scan.ReadOnlyPool;
import dev.custsync.producer.scan.Stride;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.Sql;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Reads a large table for an operator, in key ranges that take a moment each. Its connections are read-only and its
 * own, so no report keeps capture waiting, and the server is told to stop any statement that reaches a second.
 */
public final class RangeReader implements AutoCloseable {

    /**
     * The keys that a walk goes by.
     *
     * @param from a table's rows as SQL that ends where a further condition can follow
     */
    public record Keys(String from, String column, KeyRange range) {

        public static Keys of(String table, String column, KeyRange range) {
            return new Keys(Sql.quote(table) + " FORCE INDEX (PRIMARY) WHERE", Sql.quote(column), range);
        }

        /** One installation's rows in a table of ours. Its name has only letters, digits, - and _. */
        public static Keys own(String table, Settings settings) {
            return new Keys(
                    table + " FORCE INDEX (PRIMARY) WHERE name = '" + settings.name() + "' AND",
                    "row_key",
                    KeyRange.ALL);
        }

        /** The end of a statement over one range. */
        public String fromWithin(KeyRange part) {
            return " FROM " + from + " " + part.sql(column);
        }
    }

    private static final int FEWEST_ROWS = 20;

    private final ReadOnlyPool pool;

    public RangeReader(HikariDataSource like) {
        this.pool = new ReadOnlyPool(like);
        pool.jdbc().setQueryTimeout(1);
    }

    public JdbcTemplate jdbc() {
        return pool.jdbc();
    }

    /**
     * Reads ranges that cover the keys exactly once, in order if there is one thread.
     *
     * @param read may be tried again on a part of its range, so it changes nothing
     * @param take gets one result at a time, and says whether to go on
     */
    public <T> void walk(Keys keys, int threads, Function<KeyRange, T> read, Predicate<T> take) {
        Walk<T> walk = new Walk<>(keys, read, take);
        if (threads == 1) {
            walk.work();
            return;
        }
        ExecutorService workers = Executors.newFixedThreadPool(threads);
        try {
            CompletionService<Boolean> ended = new ExecutorCompletionService<>(workers);
            for (int i = 0; i < threads; i++) {
                var unused = ended.submit(walk::work, true);
            }
            for (int i = 0; i < threads; i++) {
                ended.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw stopped();
        } finally {
            workers.shutdownNow();
        }
    }

    /** Runs statements that hold an operator's SQL, and blames that SQL for what the server rejects. */
    public static <T> T judging(String what, Supplier<T> statements) {
        try {
            return statements.get();
        } catch (CannotGetJdbcConnectionException e) {
            throw e;
        } catch (QueryTimeoutException e) {
            throw tooSlow();
        } catch (DataAccessException e) {
            if (e.getMostSpecificCause() instanceof SQLException cause
                    && !String.valueOf(cause.getSQLState()).startsWith("08")) {
                throw new Refusal("The database rejects " + what + ": " + cause.getMessage());
            }
            throw e;
        }
    }

    private static Refusal tooSlow() {
        return new Refusal(
                "A statement took a second even for a few rows, and was stopped. Check that the SQL can use an"
                        + " index for each table that it joins, and that nothing has locked the tables.");
    }

    /** For work that has been interrupted. */
    public static Refusal stopped() {
        return new Refusal(HttpStatus.SERVICE_UNAVAILABLE, "The producer is stopping. Ask again.");
    }

    private final class Walk<T> {

        private final Keys keys;
        private final Function<KeyRange, T> read;
        private final Predicate<T> take;
        private final Deque<KeyRange> left = new ArrayDeque<>();
        private boolean enough;

        Walk(Keys keys, Function<KeyRange, T> read, Predicate<T> take) {
            this.keys = keys;
            this.read = read;
            this.take = take;
            left.add(keys.range());
        }

        void work() {
            Stride stride = new Stride();
            for (KeyRange range = next(stride); range != null; range = next(stride)) {
                KeyRange part = range;
                int rows = stride.rows();
                try {
                    deliver(stride.timed(() -> read.apply(part)));
                } catch (QueryTimeoutException e) {
                    if (rows <= FEWEST_ROWS) {
                        throw tooSlow();
                    }
                    giveBack(part);
                }
            }
        }

        private synchronized @Nullable KeyRange next(Stride stride) {
            if (Thread.currentThread().isInterrupted()) {
                throw stopped();
            }
            KeyRange rest = enough ? null : left.poll();
            if (rest == null) {
                return null;
            }
            KeyRange head = jdbc()
                    .queryForList(
                            "SELECT " + keys.column() + keys.fromWithin(rest) + " ORDER BY 1 LIMIT 1 OFFSET "
                                    + (stride.rows() - 1),
                            BigDecimal.class)
                    .stream()
                    .findFirst()
                    .map(key -> rest.upTo(key.toBigIntegerExact()))
                    .orElse(rest);
            if (!head.equals(rest)) {
                left.push(rest.above(head.last()));
            }
            return head;
        }

        private synchronized void giveBack(KeyRange range) {
            left.push(range);
        }

        private synchronized void deliver(T result) {
            enough = enough || !take.test(result);
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
