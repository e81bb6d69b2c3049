package dev.custsync.benchmarks.trial;

import dev.custsync.sandbox.database.Schema;
import java.sql.SQLException;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

final class Connections {

    private Connections() {}

    /** For polling: a new connection each time would cost more than the query. */
    static SingleConnectionDataSource one(Schema schema) {
        try {
            return new SingleConnectionDataSource(schema.connect(), true);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
