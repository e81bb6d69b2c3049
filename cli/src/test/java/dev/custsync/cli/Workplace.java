package dev.custsync.cli;

import dev.custsync.sandbox.database.Schema;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A database and a settings file, and commands run on them in this process. */
public record Workplace(Schema schema, Path folder, String settings) {

    public record Result(int exit, String out, String err) {}

    public Workplace with(String more) {
        return new Workplace(schema, folder, settings + "\n---\n" + more);
    }

    public Result run(String... arguments) {
        Path file = folder.resolve("custsync.yml");
        try {
            Files.writeString(
                    file,
                    "spring.datasource: {url: '%s', username: '%s', password: '%s'}\n---\n%s"
                            .formatted(schema.jdbcUrl(), schema.username(), schema.password(), settings));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Custsync.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--config", file.toString()))
                        .toArray(String[]::new));
        return new Result(exit, out.toString(), err.toString());
    }

    /** Every table's definition and checksum. */
    public List<String> snapshot() {
        return schema.column("SHOW TABLES").stream()
                .map(table -> "" + schema.rows("SHOW CREATE TABLE `" + table + "`")
                        + schema.rows("CHECKSUM TABLE `" + table + "`"))
                .toList();
    }
}
