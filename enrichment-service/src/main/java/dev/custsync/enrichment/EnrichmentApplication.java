package dev.custsync.enrichment;

import dev.custsync.runtime.Launcher;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Import;

/** The enrichment service's own jar. */
@SpringBootConfiguration(proxyBeanMethods = false)
@EnableAutoConfiguration
@Import(EnrichmentConfiguration.class)
public class EnrichmentApplication {

    public static void main(String[] args) {
        Launcher.service(EnrichmentApplication.class, 8081, args);
    }
}
