package dev.custsync.writer.store;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.ibatis.logging.nologging.NoLoggingImpl;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.LocalCacheScope;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.mybatis.spring.SqlSessionTemplate;
import org.mybatis.spring.transaction.SpringManagedTransactionFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;

/** The writer's connections. They are apart from the process's other ones because their sessions are set differently. */
public final class WriterPool implements AutoCloseable {

    /** Strict whatever the server's mode, and with the shortest wait for a lock that MySQL has. */
    private static final String SESSION = "SET SESSION innodb_lock_wait_timeout = 1, lock_wait_timeout = 1,"
            + " sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')";

    private final HikariDataSource shared;
    private final HikariDataSource pool;
    private final TransactionTemplate transactions;
    private final SqlSessionTemplate sessions;

    /** Takes its address and its settings from {@code shared}. */
    public WriterPool(HikariDataSource shared) {
        this.shared = shared;
        Properties driver = new Properties();
        driver.putAll(shared.getDataSourceProperties());
        // Spares a round trip before each write.
        driver.put("useLocalSessionState", "true");
        // The driver would rewrite braces in the user's names and conditions.
        driver.put("enableEscapeProcessing", "false");
        HikariConfig own = new HikariConfig();
        own.setJdbcUrl(shared.getJdbcUrl());
        own.setUsername(shared.getUsername());
        own.setPassword(shared.getPassword());
        own.setDataSourceProperties(driver);
        own.setPoolName("custsync-writer");
        own.setMaximumPoolSize(shared.getMaximumPoolSize());
        own.setMinimumIdle(2);
        own.setMaxLifetime(shared.getMaxLifetime());
        own.setKeepaliveTime(shared.getKeepaliveTime());
        own.setConnectionTimeout(shared.getConnectionTimeout());
        own.setValidationTimeout(shared.getValidationTimeout());
        own.setTransactionIsolation(isolation(shared));
        own.setConnectionInitSql(SESSION);
        this.pool = new HikariDataSource(own);
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool));
        Configuration mybatis =
                new Configuration(new Environment("writer", new SpringManagedTransactionFactory(), pool));
        mybatis.setLocalCacheScope(LocalCacheScope.STATEMENT);
        // Its debug log would hold customers' details.
        mybatis.setLogImpl(NoLoggingImpl.class);
        mybatis.addMapper(UserTables.class);
        mybatis.addMapper(OwnRows.class);
        this.sessions = new SqlSessionTemplate(new SqlSessionFactoryBuilder().build(mybatis));
    }

    /** READ COMMITTED locks no gaps, but a server that logs statements refuses every write under it. */
    private static String isolation(HikariDataSource shared) {
        Boolean logsStatements = new JdbcTemplate(shared)
                .queryForObject("SELECT @@log_bin AND @@binlog_format = 'STATEMENT'", Boolean.class);
        return Boolean.TRUE.equals(logsStatements) ? "TRANSACTION_REPEATABLE_READ" : "TRANSACTION_READ_COMMITTED";
    }

    public JdbcTemplate jdbc() {
        return new JdbcTemplate(pool);
    }

    <M> M mapper(Class<M> type) {
        return sessions.getMapper(type);
    }

    <T> T inTransaction(Supplier<T> work) {
        return requireNonNull(transactions.execute(status -> work.get()));
    }

    /** After a failover the address leads to the new primary, but open connections stay with the old one. */
    void reconnect() {
        for (HikariDataSource source : List.of(pool, shared)) {
            if (source.isRunning()) {
                source.getHikariPoolMXBean().softEvictConnections();
            }
        }
    }

    @Override
    public void close() {
        pool.close();
    }
}
