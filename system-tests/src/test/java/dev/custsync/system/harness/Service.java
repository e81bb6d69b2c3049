package dev.custsync.system.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a replica runs. */
public enum Service {
    PRODUCER("producer-service"),
    ENRICHMENT("enrichment-service"),
    WRITER("writer-service"),
    /** All three in one process, as {@code custsync run} has them. */
    ALL("cli");

    public static final List<Service> EACH = List.of(PRODUCER, ENRICHMENT, WRITER);

    private final String module;

    Service(String module) {
        this.module = module;
    }

    /** The packaged jar, which {@code mvn package} makes. */
    public Path jar() {
        Path jar = Path.of("..", module, "target", module + ".jar")
                .toAbsolutePath()
                .normalize();
        if (!Files.exists(jar)) {
            throw new IllegalStateException(jar + " is missing. Run this test with mvn verify or mvn package.");
        }
        return jar;
    }
}
