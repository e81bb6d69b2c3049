package dev.custsync.writer.store;

import static java.util.Objects.requireNonNull;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.TableCheck;
import dev.custsync.writer.column.ItemMapping;
import org.springframework.jdbc.core.JdbcTemplate;

/** Follows the definitions of the user's tables, so that an {@code ALTER TABLE} needs no restart. */
public final class Layouts {

    /** The tables and the server at one moment. */
    record Shape(Table source, Table target, long maxPacket, boolean mariaDb) {

        /** From 1,000 values on, MariaDB turns an IN list into a join, which may lock rows that are not in it. */
        private static final int ROWS_PER_STATEMENT = 999;

        Pieces pieces() {
            return new Pieces(ROWS_PER_STATEMENT, Math.min(maxPacket / 2, 2 << 20));
        }
    }

    /** A shape, and what follows from it. */
    record Layout(Shape shape, ItemMapping mapping, SourceStatements source, DetailStatements details) {}

    private final JdbcTemplate jdbc;
    private final Settings settings;
    private final Runnable onTargetChange;
    private volatile Layout current;

    public Layouts(JdbcTemplate jdbc, Settings settings, Runnable onTargetChange) {
        this.jdbc = jdbc;
        this.settings = settings;
        this.onTargetChange = onTargetChange;
        this.current = layout(inspect());
    }

    Layout current() {
        return current;
    }

    /** Looks at the tables again. */
    public synchronized void refresh() {
        Shape before = current.shape();
        Shape shape = inspect();
        if (shape.equals(before)) {
            return;
        }
        TableCheck.requireReady(jdbc, settings);
        current = layout(shape);
        if (!shape.target().equals(before.target())) {
            onTargetChange.run();
        }
    }

    private Shape inspect() {
        Table source = table(settings.source().table());
        Table target = table(settings.target().table());
        return requireNonNull(jdbc.queryForObject(
                "SELECT @@max_allowed_packet, VERSION() LIKE '%MariaDB%'",
                (row, n) -> new Shape(source, target, row.getLong(1), row.getBoolean(2))));
    }

    private Table table(String name) {
        return Table.inspect(jdbc, name)
                .orElseThrow(() -> new SetupException("The table " + name + " does not exist. Run 'custsync init'."));
    }

    private Layout layout(Shape shape) {
        ItemMapping mapping = new ItemMapping(shape.target(), settings.target());
        return new Layout(
                shape, mapping, new SourceStatements(shape, settings.source()), new DetailStatements(shape, mapping));
    }
}
