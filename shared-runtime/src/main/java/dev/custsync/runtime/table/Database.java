package dev.custsync.runtime.table;

import static java.util.Objects.requireNonNullElse;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Trouble;
import dev.custsync.runtime.settings.SettingsReader;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** The user's database, for connections outside the pool. */
public record Database(String url, String username, String password) {

    /** For every connection. A database that goes silent must end in an error, not in a thread that waits forever. */
    public static final Map<String, String> CONNECTION_DEFAULTS =
            Map.of("connectTimeout", "5000", "socketTimeout", "15000", "characterEncoding", "UTF-8");

    private static final int ACCESS_DENIED = 1045;
    private static final int DATABASE_DENIED = 1044;
    private static final int UNKNOWN_DATABASE = 1049;

    public static Database from(ConfigurableEnvironment environment) {
        String url = setting(environment, "url");
        if (!url.startsWith("jdbc:mysql:")) {
            throw new SetupException("spring.datasource.url is " + (url.isEmpty() ? "missing" : "not a MySQL address")
                    + ". Set it like jdbc:mysql://localhost:3306/crm, for MariaDB too.");
        }
        return new Database(url, setting(environment, "username"), setting(environment, "password"));
    }

    private static String setting(ConfigurableEnvironment environment, String leaf) {
        String name = "spring.datasource." + leaf;
        return SettingsReader.resolve(
                environment,
                name,
                new Binder(ConfigurationPropertySources.get(environment))
                        .bind(name, String.class)
                        .orElse(""));
    }

    /** One connection of its own, which closing the result closes. */
    public SingleConnectionDataSource open() {
        return open(Map.of());
    }

    public SingleConnectionDataSource open(Map<String, String> driverProperties) {
        Properties properties = new Properties();
        properties.putAll(CONNECTION_DEFAULTS);
        properties.putAll(driverProperties);
        if (!username.isEmpty()) {
            properties.put("user", username);
            properties.put("password", password);
        }
        try {
            Connection connection = DriverManager.getConnection(url, properties);
            if (requireNonNullElse(connection.getCatalog(), "").isEmpty()) {
                connection.close();
                throw new SetupException("spring.datasource.url names no database. End it like /crm.");
            }
            return new SingleConnectionDataSource(connection, true);
        } catch (SQLException e) {
            throw new SetupException(explain(e), e);
        }
    }

    private String explain(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case ACCESS_DENIED ->
                "The database at " + this + " refused the user '" + username
                        + "'. Check spring.datasource.username and spring.datasource.password.";
            case DATABASE_DENIED, UNKNOWN_DATABASE ->
                failure.getMessage() + ". Check the name at the end of spring.datasource.url, and the user's grants.";
            default ->
                "Cannot reach the database at " + this + " (" + Trouble.describe(failure)
                        + "). Check that it is running, and check spring.datasource.url.";
        };
    }

    /** The address without credentials or parameters. */
    @Override
    public String toString() {
        return url.replaceFirst("\\?.*", "").replaceFirst("^.*?//(.*@)?", "");
    }
}
