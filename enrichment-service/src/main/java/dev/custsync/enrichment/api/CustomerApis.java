package dev.custsync.enrichment.api;

import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.ApiSettings;
import dev.custsync.runtime.settings.Settings;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.NoSuchSslBundleException;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.NestedExceptionUtils;

/** Makes the {@link CustomerApi} that the settings describe. */
public final class CustomerApis {

    private CustomerApis() {}

    /**
     * Calls nothing yet. The result is {@link AutoCloseable} if it holds resources.
     *
     * @throws SetupException if the settings cannot describe a call
     */
    public static CustomerApi create(Settings settings, SslBundles sslBundles) {
        ApiSettings api = settings.api();
        return api.plugin() != null
                ? Plugins.load(Path.of(api.plugin()), api.options())
                : new HttpCustomerApi(settings, bundle(api.sslBundle(), sslBundles), System::nanoTime);
    }

    private static @Nullable SslBundle bundle(@Nullable String name, SslBundles bundles) {
        if (name == null) {
            return null;
        }
        try {
            SslBundle bundle = bundles.getBundle(name);
            // A bundle reads its files when it is first used.
            bundle.createSslContext();
            return bundle;
        } catch (NoSuchSslBundleException e) {
            throw new SetupException(
                    "custsync.api.ssl-bundle names '" + name + "', which is not defined. Define it under"
                            + " spring.ssl.bundle.pem." + name + ", as docs/api.md shows.",
                    e);
        } catch (IllegalStateException | UncheckedIOException e) {
            throw new SetupException(
                    "The SSL bundle '" + name + "' cannot be loaded ("
                            + NestedExceptionUtils.getMostSpecificCause(e).getMessage()
                            + "). Check its files and passwords.",
                    e);
        }
    }
}
