package dev.custsync.cli;

import dev.custsync.runtime.settings.SettingsFile;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.ConfigurableEnvironment;
import picocli.CommandLine.Option;

/** The {@code --config} option of every command. */
public final class ConfigOption {

    @Option(names = "--config", paramLabel = "FILE", description = "The settings file (default: custsync.yml).")
    private @Nullable Path file;

    /** The file's settings. The default file may be absent where environment variables say it all. */
    public ConfigurableEnvironment environment() {
        ConfigurableEnvironment environment = SettingsFile.loadOrDefault(file);
        return file != null || environment.containsProperty("spring.datasource.url")
                ? environment
                : SettingsFile.load(Path.of(SettingsFile.DEFAULT_NAME));
    }

    /** For commands that can do without any settings. */
    public ConfigurableEnvironment environmentIfAny() {
        return SettingsFile.loadOrDefault(file);
    }
}
