package dev.custsync.writer.store;

import com.zaxxer.hikari.HikariDataSource;
import dev.custsync.model.Outcome;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Database;
import dev.custsync.runtime.table.SchemaPlan;
import dev.custsync.sandbox.database.Schema;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.jdbc.core.JdbcTemplate;

/** The store on a real database, without Kafka in front of it. */
final class StoreRig implements AutoCloseable {

    final Fitness fitness = new Fitness(() -> 0);
    final OutcomeStore store;
    private final HikariDataSource shared = new HikariDataSource();
    private final WriterPool pool;

    /** Adapts the tables first. The names of the settings leave out {@code custsync.}. */
    StoreRig(Schema schema, Map<String, ?> custom) {
        Map<String, Object> all = new HashMap<>(Map.of("custsync.api.url", "http://127.0.0.1/unused?ids={ids}"));
        custom.forEach((name, value) -> all.put("custsync." + name, value));
        Settings settings = SettingsReader.read(SettingsFile.of(all));
        shared.setJdbcUrl(schema.jdbcUrl());
        shared.setUsername(schema.username());
        shared.setPassword(schema.password());
        Database.CONNECTION_DEFAULTS.forEach(shared::addDataSourceProperty);
        try (var connection = new Database(schema.jdbcUrl(), schema.username(), schema.password()).open()) {
            JdbcTemplate jdbc = new JdbcTemplate(connection);
            SchemaPlan.of(jdbc, settings).apply(jdbc);
        }
        pool = new WriterPool(shared);
        Layouts layouts = new Layouts(pool.jdbc(), settings, fitness::tableChanged);
        store = new OutcomeStore(pool, layouts, settings, fitness, new WriterMeters(new SimpleMeterRegistry()));
    }

    Tally store(Outcome... outcomes) {
        return store.store(List.of(outcomes));
    }

    void storeDue() {
        store.storeDue(OutcomeStore.BEFORE_FIRST_KEY, true);
    }

    @Override
    public void close() {
        pool.close();
        shared.close();
    }
}
