package dev.custsync.writer.store;

import dev.custsync.runtime.settings.Settings;
import java.nio.charset.StandardCharsets;
import java.util.TreeMap;
import java.util.UUID;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * Remembers across restarts that these very pointers have matched answers. Without it, a bare item that is the first
 * after a start would look like wrong pointers, and its row would stay pending until another customer came.
 */
final class PointerProof {

    private final JdbcTemplate jdbc;
    private final String name;
    private final String fingerprint;
    private volatile boolean saved;

    PointerProof(JdbcTemplate jdbc, Settings settings) {
        this.jdbc = jdbc;
        this.name = settings.name();
        String pointers = new TreeMap<>(settings.target().columns()).toString();
        this.fingerprint = UUID.nameUUIDFromBytes(pointers.getBytes(StandardCharsets.UTF_8))
                .toString();
        this.saved = jdbc.queryForList("SELECT proven_pointers FROM custsync_state WHERE name = ?", String.class, name)
                .contains(fingerprint);
    }

    boolean exists() {
        return saved;
    }

    void save() {
        if (!saved) {
            jdbc.update("UPDATE custsync_state SET proven_pointers = ? WHERE name = ?", fingerprint, name);
            saved = true;
        }
    }
}
