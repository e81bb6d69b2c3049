package dev.custsync.sandbox.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.sandbox.Sandbox;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class LocalDatabaseTest {
    private final LocalDatabase shared = Sandbox.database();

    @Test
    void eachSchemaIsEmptyAndHoldsEmoji() {
        Schema first = shared.newSchema();
        first.execute("CREATE TABLE notes (text VARCHAR(2))");

        assertThat(first.execute("INSERT INTO notes VALUES (?)", "王😀")).isEqualTo(1);
        assertThat(first.rows("SELECT text FROM notes")).containsExactly(Map.of("text", "王😀"));
        assertThat(shared.newSchema().column("SHOW TABLES")).isEmpty();
    }

    @Test
    void theSharedServerWritesARowBinlog() {
        assertThat(shared.admin().column("SELECT CONCAT(@@log_bin + 0, ' ', @@binlog_format)"))
                .containsExactly("1 ROW");
        assertThat(shared.description()).matches("(MySQL|MariaDB) [\\d.]+");
    }

    @Test
    void nobodyGetsInWithoutThePassword() {
        assertThatThrownBy(() -> shared.admin().as("root", "").connect()).hasMessageContaining("Access denied");
        assertThatThrownBy(() -> shared.admin().as("", "").connect()).hasMessageContaining("Access denied");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theBundledServerTakesItsOptionsKeepsItsDataThroughAKillAndLeavesNothing() throws Exception {
        Path data;
        Schema schema;
        DatabaseOptions options =
                DatabaseOptions.defaults().withoutBinlog().withDurability().withArguments("--max-connections=77");
        try (LocalDatabase database = LocalDatabase.startMariaDb(options)) {
            schema = database.newSchema("crm");
            data = Path.of(schema.column("SELECT @@datadir").get(0));
            schema.execute("CREATE TABLE notes SELECT 'kept' AS text");

            database.kill();
            assertThatThrownBy(schema::connect).isInstanceOf(SQLException.class);
            database.restart();

            assertThat(database.isMariaDb()).isTrue();
            assertThat(schema.count("SELECT @@log_bin")).isZero();
            assertThat(schema.count("SELECT @@innodb_flush_log_at_trx_commit")).isEqualTo(1);
            assertThat(schema.count("SELECT @@max_connections")).isEqualTo(77);
            assertThat(schema.column("SELECT @@bind_address")).containsExactly("127.0.0.1");
            Process client = new ProcessBuilder(
                            "sh", "-c", database.connectCommand(schema) + " -N -e 'SELECT text FROM notes'")
                    .redirectErrorStream(true)
                    .start();
            assertThat(new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .isEqualTo("kept\n");
        }
        assertThat(data.getParent()).doesNotExist();
        assertThatThrownBy(schema::connect).isInstanceOf(SQLException.class);
    }

    @Test
    void aServerThatCannotStartSaysWhy() {
        assertThatThrownBy(() ->
                        LocalDatabase.startMariaDb(DatabaseOptions.defaults().withArguments("--no-such-option=1")))
                .hasMessageContaining("no-such-option");
    }
}
