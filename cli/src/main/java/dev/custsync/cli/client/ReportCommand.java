package dev.custsync.cli.client;

import dev.custsync.cli.progress.Words;
import dev.custsync.producer.admin.report.Reports;
import dev.custsync.runtime.SetupException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code custsync report}. */
@Command(name = "report", description = "Counts by groups over a large table, in key ranges that take a moment each.")
public final class ReportCommand extends ClientCommand {

    private static final long LARGEST_FILE = 64_000;

    @Option(names = "--by", paramLabel = "COLUMN", description = "Count the enriched customers by this column.")
    private @Nullable String by;

    @Option(
            names = "--query",
            paramLabel = "FILE",
            description = "A SELECT of groups and counts, with KEY BETWEEN :from AND :to.")
    private @Nullable Path query;

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "The table whose keys the ranges cover (default: the query's first).")
    private @Nullable String table;

    @Override
    int run(AdminClient client) {
        if ((by == null) == (query == null) || (by != null && table != null)) {
            throw new SetupException("Give either --by COLUMN, or --query FILE with an optional --table NAME.");
        }
        Map<String, Object> question = body("by", by, "query", query == null ? null : read(query), "table", table);
        return print(
                client.post("report", question, Reports.Report.class),
                report -> Words.table(
                        report.columns(),
                        report.rows().stream()
                                .map(row -> row.stream()
                                        .map(cell -> Objects.toString(cell, "NULL"))
                                        .toList())));
    }

    private static String read(Path file) {
        try {
            if (Files.size(file) > LARGEST_FILE) {
                throw new SetupException(
                        file + " is larger than " + LARGEST_FILE + " bytes. It should hold one SELECT.");
            }
            return Files.readString(file);
        } catch (IOException e) {
            throw new SetupException(file + " cannot be read (" + e + "). Check its name, and save it as UTF-8.", e);
        }
    }
}
