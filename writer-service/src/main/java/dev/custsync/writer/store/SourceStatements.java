package dev.custsync.writer.store;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.SourceSql;
import dev.custsync.runtime.table.Sql;
import dev.custsync.writer.column.TextColumn;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the statements on the source table. Each names its index: a scan would meet other rows' locks. */
final class SourceStatements {

    private record Remark(String name, TextColumn column) {}

    private final SourceSettings settings;
    private final SourceSql sql;
    private final Pieces pieces;
    private final String table;
    private final String standing;
    private final @Nullable Remark remark;

    SourceStatements(Layouts.Shape shape, SourceSettings settings) {
        this.settings = settings;
        this.sql = new SourceSql(settings);
        this.pieces = shape.pieces();
        this.table = sql.table() + " FORCE INDEX (PRIMARY)";
        StringBuilder cases = new StringBuilder("CASE WHEN " + sql.isPending() + " THEN 0");
        for (Standing known : List.of(Standing.DONE, Standing.NOT_FOUND, Standing.FAILED)) {
            cases.append(" WHEN " + sql.status() + " = " + known.status(settings.statuses()) + " THEN " + known.rank());
        }
        this.standing = cases + " ELSE -1 END";
        this.remark = settings.remark() == null ? null : remark(shape, settings, settings.remark());
    }

    private static Remark remark(Layouts.Shape shape, SourceSettings settings, String name) {
        TextColumn column = shape.source()
                .column(name)
                .map(TextColumn::new)
                .filter(text -> text.shorten(settings.doneRemark()).equals(settings.doneRemark()))
                .orElseThrow(() -> new SetupException("The table " + settings.table() + " has no text column " + name
                        + " that holds custsync.source.done-remark. Shorten that, or correct custsync.source.remark."));
        return new Remark(Sql.quote(name), column);
    }

    /** The rows in scope. The standing of one with a status of the user's own is negative. */
    List<Query> select(List<BigInteger> keys, boolean lock) {
        return pieces.of(keys, key -> 24).stream()
                .map(piece -> new Query("SELECT " + sql.key() + " AS row_key, " + sql.id() + " AS customer, " + standing
                                + " AS standing FROM " + table + " WHERE " + sql.key())
                        .in(piece)
                        .sql(" AND " + sql.inScope() + (lock ? " FOR UPDATE NOWAIT" : "")))
                .toList();
    }

    /** Only for rows that this transaction has locked and compared. */
    List<Query> mark(Plan.Mark mark, List<BigInteger> keys) {
        return pieces.of(keys, key -> 24).stream()
                .map(piece -> {
                    Query query = new Query("UPDATE " + table + " SET " + sql.status() + " = ")
                            .value(mark.standing().status(settings.statuses()));
                    if (remark != null) {
                        String text = mark.standing() == Standing.DONE ? settings.doneRemark() : mark.reason();
                        query.sql(", " + remark.name() + " = ")
                                .value(remark.column().shorten(text));
                    }
                    return query.sql(" WHERE " + sql.key()).in(piece);
                })
                .toList();
    }

    /** The highest of the next {@code rows} keys, or NULL at the end. */
    Query keyAhead(BigInteger after, int rows) {
        return new Query("SELECT MAX(k) FROM (SELECT " + sql.key() + " AS k FROM " + table + " WHERE " + sql.key()
                + " > " + after + " ORDER BY " + sql.key() + " LIMIT " + rows + ") AS step");
    }

    /** A subquery for the ids of the done rows in a key range, as {@code customer}. */
    String doneIds(BigInteger after, BigInteger last) {
        return "SELECT " + sql.id() + " AS customer FROM " + table + " WHERE " + sql.key() + " > " + after + " AND "
                + sql.key() + " <= " + last + " AND " + sql.status() + " = "
                + settings.statuses().done() + " AND " + sql.inScope();
    }
}
