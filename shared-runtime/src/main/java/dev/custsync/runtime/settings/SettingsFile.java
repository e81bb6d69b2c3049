package dev.custsync.runtime.settings;

import dev.custsync.runtime.SetupException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Reads a YAML settings file into a Spring environment, below system properties and environment variables. */
public final class SettingsFile {

    public static final String DEFAULT_NAME = "custsync.yml";

    private SettingsFile() {}

    /** The named file; or else the default one, if there is one. */
    public static ConfigurableEnvironment loadOrDefault(@Nullable Path file) {
        Path chosen = file != null ? file : Path.of(DEFAULT_NAME);
        return file != null || Files.exists(chosen) ? load(chosen) : new StandardEnvironment();
    }

    public static ConfigurableEnvironment load(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new SetupException("There is no settings file at " + file.toAbsolutePath()
                    + ". Create it as the README shows, or name another with --config FILE.");
        }
        ConfigurableEnvironment environment = new StandardEnvironment();
        try (InputStream in = Files.newInputStream(file)) {
            Map<String, @Nullable Object> values = TextYaml.read(in);
            values.keySet().forEach(SettingsFile::refuseIfIgnored);
            // SettingsReader judges our own names without a value; to Spring they must be absent.
            values.entrySet()
                    .removeIf(
                            entry -> entry.getValue() == null && !entry.getKey().startsWith("custsync."));
            environment.getPropertySources().addLast(new MapPropertySource(file.toString(), values));
        } catch (MarkedYAMLException e) {
            // The exception's own message quotes the line, which may hold a password.
            throw new SetupException(
                    file + " is not valid YAML near line " + (e.getProblemMark().getLine() + 1) + ": "
                            + e.getProblem().replaceFirst("(alias|tag) .*", "$1")
                            + ". Indent with ordinary spaces, follow each colon with one (not a tab or a no-break"
                            + " space), and put values that hold { } : # * or ! in quotes.",
                    e);
        } catch (YAMLException e) {
            throw new SetupException(file + " cannot be read as YAML (" + e.getMessage() + "). Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new SetupException(file + " cannot be read (" + e + "). Check its permissions.", e);
        }
        return environment;
    }

    /** What nothing would read must not look as if it were in force. */
    private static void refuseIfIgnored(String name) {
        if (name.matches("(?s)(.*\\.)?[\\u00A0\\u3000].*|.*:[\\u00A0\\u3000].*")) {
            throw new SetupException("The settings file has a no-break or full-width space in an indent or after a"
                    + " colon, as text copied from a web page does. Replace it with an ordinary space.");
        }
        if (name.startsWith("spring.config.activate")) {
            throw new SetupException(name + " has no effect in this file. Keep one file for each profile.");
        }
        SettingNames.misplaced(name).ifPresent(meant -> {
            throw new SetupException(name + " is not a setting. Indent it so that it becomes " + meant + ".");
        });
    }

    /** An environment with these settings in place of a file. */
    public static ConfigurableEnvironment of(Map<String, ?> settings) {
        ConfigurableEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addLast(new MapPropertySource("settings", new LinkedHashMap<>(settings)));
        return environment;
    }
}
