package dev.custsync.producer.capture;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;

/** Whether this user can follow this server's binlog. */
public final class BinlogAccess {

    private BinlogAccess() {}

    /** The cause and the fix, if not. It starts in lower case, to follow a "but" or a "because". */
    public static Optional<String> problem(JdbcTemplate jdbc) {
        Map<String, Object> server = jdbc.queryForMap(
                "SELECT @@log_bin + 0 AS logging, @@global.binlog_format AS format, @@global.binlog_row_image AS image");
        if (((Number) requireNonNull(server.get("logging"))).intValue() == 0) {
            return Optional.of("the server writes no binlog. Start it with log_bin and binlog_format=ROW.");
        }
        if (!"ROW".equals(server.get("format"))) {
            return Optional.of("the binlog's format is " + server.get("format") + ". Set binlog_format=ROW.");
        }
        if (!"FULL".equals(server.get("image"))) {
            return Optional.of("the binlog's row image is " + server.get("image") + ". Set binlog_row_image=FULL.");
        }
        String global = jdbc.queryForList("SHOW GRANTS", String.class).stream()
                .filter(grant -> requireNonNull(grant).contains(" ON *.* "))
                .collect(Collectors.joining("\n"));
        // MariaDB calls the second privilege BINLOG MONITOR.
        boolean granted = global.contains("ALL PRIVILEGES")
                || (global.contains("REPLICATION SLAVE")
                        && Stream.of("REPLICATION CLIENT", "BINLOG MONITOR", "SUPER")
                                .anyMatch(global::contains));
        return granted
                ? Optional.empty()
                : Optional.of(
                        "the user may not read the binlog. GRANT REPLICATION SLAVE, REPLICATION CLIENT ON *.* to it.");
    }
}
