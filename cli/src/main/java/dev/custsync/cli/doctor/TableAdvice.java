package dev.custsync.cli.doctor;

import static dev.custsync.cli.doctor.DatabaseChecks.TABLES;

import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SourceSettings;
import dev.custsync.runtime.table.Table;
import dev.custsync.runtime.table.Table.Column;
import java.util.Map;
import java.util.Optional;

/** What does not stop custsync, but may surprise the owner of the tables. */
record TableAdvice(Settings settings, Report report) {

    void onSource(Table source) {
        source.columns().stream()
                .filter(column -> column.extra().contains("on update"))
                .forEach(column -> report.warning(
                        TABLES,
                        name(source, column) + " is ON UPDATE CURRENT_TIMESTAMP, so marking a row changes it. Tell"
                                + " whoever exports or replicates rows by that column."));
    }

    void onTarget(Table target, Optional<Table> source) {
        target.column(settings.target().id())
                .ifPresent(id -> onId(
                        name(target, id),
                        id,
                        source.flatMap(table -> table.column(settings.source().id()))));
        for (String mapped : settings.target().columns().keySet()) {
            target.column(mapped)
                    .filter(column -> column.isText() && !"utf8mb4".equals(column.characterSet()))
                    .ifPresent(column -> report.warning(
                            TABLES,
                            name(target, column) + " has the character set " + column.characterSet()
                                    + ". A customer whose text it cannot hold, such as an emoji, will fail."
                                    + " Convert it to utf8mb4."));
        }
        target.indexes().stream()
                .filter(index -> index.unique()
                        && index.columns().stream().noneMatch(settings.target().id()::equalsIgnoreCase)
                        && index.columns().stream().anyMatch(settings.target().columns()::containsKey))
                .forEach(index -> report.warning(
                        TABLES,
                        "Of two customers with the same " + String.join(", ", index.columns())
                                + ", the second will fail. Drop the unique key " + index.name() + " to allow both."));
    }

    private void onId(String name, Column id, Optional<Column> sourceId) {
        if (id.collation() != null && id.collation().endsWith("_ci")) {
            report.warning(
                    TABLES,
                    name + " has the collation " + id.collation() + ", which takes aB1 and Ab1 for one id: the second"
                            + " will fail. If your ids differ by case, change it to utf8mb4_bin.");
        }
        sourceId.filter(source -> id.isText() && source.maxCharacters() > id.maxCharacters())
                .ifPresent(source -> report.warning(
                        TABLES,
                        name + " is " + id.columnType() + " and the source's id is " + source.columnType()
                                + ". Longer ids will fail after they are paid for. Widen it."));
    }

    /** Before the first run, a row that has one of our statuses got it from something else. */
    void onStatuses(Map<Long, Long> rowsByStatus, boolean hasRunBefore) {
        SourceSettings.Statuses statuses = settings.source().statuses();
        Map<Long, String> meanings = Map.of(
                (long) statuses.done(), "done",
                (long) statuses.notFound(), "not found",
                (long) statuses.failed(), "failed");
        long sampled = rowsByStatus.values().stream().mapToLong(Long::longValue).sum();
        report.ok(TABLES, rowsByStatus.getOrDefault(0L, 0L) + " of " + sampled + " sampled rows in scope are pending.");
        rowsByStatus.forEach((status, rows) -> {
            String inUse = "The status " + status + " is already in use, in " + rows + " sampled rows. ";
            if (status != 0 && !meanings.containsKey(status)) {
                report.warning(TABLES, inUse + "Such rows are never touched; set them to 0 to have them filled.");
            } else if (status != 0 && !hasRunBefore) {
                report.warning(
                        TABLES,
                        inUse + "custsync will read it as '" + meanings.get(status)
                                + "'. If it means something else, change custsync.source.statuses.");
            }
        });
    }

    private static String name(Table table, Column column) {
        return table.name() + "." + column.name();
    }
}
