package dev.custsync.producer.scan;

import com.zaxxer.hikari.HikariDataSource;
import org.springframework.jdbc.core.JdbcTemplate;

/** Connections on which the server refuses every write, for statements that hold a user's SQL. */
public final class ReadOnlyPool implements AutoCloseable {

    private final HikariDataSource pool = new HikariDataSource();
    private final JdbcTemplate jdbc;

    public ReadOnlyPool(HikariDataSource like) {
        like.copyStateTo(pool);
        pool.setPoolName("custsync-read");
        pool.setMetricsTrackerFactory(null);
        pool.setReadOnly(true);
        pool.setMaximumPoolSize(10);
        jdbc = new JdbcTemplate(pool);
        // Before the socket's timeout, which would leave the statement running on the server.
        jdbc.setQueryTimeout(10);
    }

    public JdbcTemplate jdbc() {
        return jdbc;
    }

    @Override
    public void close() {
        pool.close();
    }
}
