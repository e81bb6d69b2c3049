package dev.custsync.enrichment.api;

import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.SetupException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import org.springframework.core.NestedExceptionUtils;

/** Loads a user's {@link CustomerApi} from its jar, which stays open for the life of the process. */
final class Plugins {

    private Plugins() {}

    static CustomerApi load(Path jar, Map<String, String> options) {
        if (!Files.isRegularFile(jar)) {
            throw new SetupException(
                    "There is no file at " + jar.toAbsolutePath() + ". Set custsync.api.plugin to the plugin's jar.");
        }
        List<ServiceLoader.Provider<CustomerApi>> providers;
        try {
            ClassLoader loader =
                    new URLClassLoader(new URL[] {jar.toUri().toURL()}, CustomerApi.class.getClassLoader());
            providers = ServiceLoader.load(CustomerApi.class, loader).stream().toList();
            if (providers.size() == 1) {
                CustomerApi api = providers.get(0).get();
                api.configure(options);
                return api;
            }
        } catch (MalformedURLException | ServiceConfigurationError | LinkageError | RuntimeException e) {
            throw new SetupException(
                    "The plugin " + jar + " cannot be started (" + NestedExceptionUtils.getMostSpecificCause(e)
                            + "). Check custsync.api.options, and that the jar holds all that it needs.",
                    e);
        }
        throw new SetupException(jar + " declares " + providers.size() + " implementations of CustomerApi. Name exactly"
                + " one in its file META-INF/services/" + CustomerApi.class.getName() + ".");
    }
}
