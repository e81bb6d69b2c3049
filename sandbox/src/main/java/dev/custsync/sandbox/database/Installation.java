package dev.custsync.sandbox.database;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A MySQL or MariaDB server program on disk, and all that differs between the two when starting them. */
record Installation(Path mysqld, boolean mariaDb) {
    static Installation of(Path program) throws IOException {
        Process process = new ProcessBuilder(program.toString(), "--no-defaults", "--version")
                .redirectErrorStream(true)
                .start();
        String version = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IllegalStateException(program + " does not run on this machine: " + version.strip());
        }
        return new Installation(program.toRealPath(), version.contains("MariaDB"));
    }

    /** The start of every command line. No option file is read, so the machine's own server is left alone. */
    List<String> command(Path dataDir, DatabaseOptions options) {
        List<String> command = new ArrayList<>(
                List.of(mysqld.toString(), "--no-defaults", "--basedir=" + home(), "--datadir=" + dataDir));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--user=root");
        }
        if (mariaDb) {
            // Making its throwaway certificate would take seconds of every start.
            command.add("--skip-ssl");
        } else {
            command.add("--loose-mysqlx=OFF");
            if (!options.durable() && !mysqld.toString().endsWith(".exe")) {
                command.add("--innodb-flush-method=nosync");
            }
        }
        command.addAll(options.serverArguments());
        return command;
    }

    /** What makes the server fill an empty data folder and exit. Neither leaves an account without a password. */
    String initializeArgument() {
        return mariaDb ? "--bootstrap" : "--initialize";
    }

    /** The server's input while it initializes. MariaDB's own install script is slower, and splits paths at spaces. */
    String initializeInput() throws IOException {
        return mariaDb
                ? "CREATE DATABASE IF NOT EXISTS mysql;\nUSE mysql;\n" + script("system_tables.sql")
                        + script("performance_tables.sql")
                : "";
    }

    String client() {
        return firstFile(Stream.of("mariadb", "mysql", "mysql.exe").map(name -> "bin/" + name))
                .map(Path::toString)
                .orElse("mysql");
    }

    private String script(String name) throws IOException {
        Path script = firstFile(Stream.of("share/", "share/mariadb/", "share/mysql/")
                        .flatMap(folder -> Stream.of(folder + "mariadb_" + name, folder + "mysql_" + name)))
                .orElseThrow(() -> new IOException("MariaDB's " + name + " is not under " + home().resolve("share")));
        return Files.readString(script);
    }

    private Optional<Path> firstFile(Stream<String> candidates) {
        return candidates.map(home()::resolve).filter(Files::isRegularFile).findFirst();
    }

    private Path home() {
        return mysqld.resolveSibling("..").normalize();
    }
}
