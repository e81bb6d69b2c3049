package dev.custsync.sandbox.database;

import com.mysql.cj.jdbc.MysqlDataSource;
import dev.custsync.broker.Loopback;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * One database and an account for it. Each helper runs one statement on a connection of its own, fills its {@code ?}
 * marks from the parameters, and throws {@link IllegalStateException} if the server refuses.
 */
public record Schema(String jdbcUrl, String username, String password) {
    /** The database's name in the URL. */
    public String name() {
        return jdbcUrl.replaceFirst("^jdbc:mysql://[^/]*/?([^?]*).*", "$1");
    }

    /** The same database under another account. */
    public Schema as(String username, String password) {
        return new Schema(jdbcUrl, username, password);
    }

    /** The same database through a proxy on another loopback port. */
    public Schema via(int port) {
        return new Schema(jdbcUrl.replaceFirst("//[^/]*", "//" + Loopback.HOST + ":" + port), username, password);
    }

    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", username);
        properties.setProperty("password", password);
        if (jdbcUrl.startsWith("jdbc:mysql://" + Loopback.HOST + ":")) {
            // Tests poll through new connections, and a TLS handshake costs more than their queries.
            properties.setProperty("sslMode", "DISABLED");
            properties.setProperty("allowPublicKeyRetrieval", "true");
        }
        return DriverManager.getConnection(jdbcUrl, properties);
    }

    /** Not pooled, and with the driver's default settings. */
    public DataSource dataSource() {
        MysqlDataSource source = new MysqlDataSource();
        source.setUrl(jdbcUrl);
        source.setUser(username);
        source.setPassword(password);
        return source;
    }

    /** Returns the number of rows that the statement matched, or -1 for a query. */
    public long execute(String sql, @Nullable Object... parameters) {
        return run(sql, parameters, statement -> statement.execute() ? -1 : statement.getLargeUpdateCount());
    }

    /** The number in the first column of the first row; 0 for NULL. */
    public long count(String sql, @Nullable Object... parameters) {
        List<Long> numbers = query(sql, parameters, row -> row.getLong(1));
        if (numbers.isEmpty()) {
            throw new IllegalStateException("No row from: " + sql);
        }
        return numbers.get(0);
    }

    /** The first column of each row, as text. */
    public List<String> column(String sql, @Nullable Object... parameters) {
        return query(sql, parameters, row -> row.getString(1));
    }

    /** Each row by column label, in the order selected. */
    public List<Map<String, @Nullable Object>> rows(String sql, @Nullable Object... parameters) {
        return query(sql, parameters, row -> {
            ResultSetMetaData columns = row.getMetaData();
            Map<String, @Nullable Object> values = new LinkedHashMap<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                values.put(columns.getColumnLabel(i), row.getObject(i));
            }
            return values;
        });
    }

    private <T> List<T> query(String sql, @Nullable Object[] parameters, SqlFunction<ResultSet, T> read) {
        return run(sql, parameters, statement -> {
            try (ResultSet result = statement.executeQuery()) {
                List<T> rows = new ArrayList<>();
                while (result.next()) {
                    rows.add(read.apply(result));
                }
                return rows;
            }
        });
    }

    private <T> T run(String sql, @Nullable Object[] parameters, SqlFunction<PreparedStatement, T> work) {
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.length; i++) {
                statement.setObject(i + 1, parameters[i]);
            }
            return work.apply(statement);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage() + " in: " + sql, e);
        }
    }

    @Override
    public String toString() {
        return username + " at " + jdbcUrl;
    }

    private interface SqlFunction<A, R> {
        R apply(A argument) throws SQLException;
    }
}
