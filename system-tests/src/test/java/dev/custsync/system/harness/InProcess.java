package dev.custsync.system.harness;

import dev.custsync.cli.run.Pipeline;
import dev.custsync.enrichment.EnrichmentApplication;
import dev.custsync.producer.ProducerApplication;
import dev.custsync.runtime.Launcher;
import dev.custsync.writer.WriterApplication;
import org.springframework.boot.SpringApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;

/** A service in this JVM. It starts in a fraction of a jar's time, but cannot be killed. */
public final class InProcess implements Replica {

    private final ConfigurableApplicationContext context;
    private final Runnable stop;
    private final int port;

    private InProcess(ConfigurableApplicationContext context, Runnable stop) {
        this.context = context;
        this.stop = stop;
        this.port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
    }

    static InProcess start(Service service, ConfigurableEnvironment environment) {
        return switch (service) {
            case PRODUCER -> single(ProducerApplication.class, environment);
            case ENRICHMENT -> single(EnrichmentApplication.class, environment);
            case WRITER -> single(WriterApplication.class, environment);
            case ALL -> all(environment);
        };
    }

    private static InProcess single(Class<?> main, ConfigurableEnvironment environment) {
        SpringApplication application = Launcher.application(main, environment, 0);
        application.setRegisterShutdownHook(false);
        ConfigurableApplicationContext context = application.run();
        return new InProcess(context, context::close);
    }

    private static InProcess all(ConfigurableEnvironment environment) {
        Pipeline pipeline = new Pipeline();
        try {
            return new InProcess(pipeline.start(environment), pipeline::close);
        } catch (RuntimeException e) {
            pipeline.close();
            throw e;
        }
    }

    @Override
    public int port() {
        return port;
    }

    @Override
    public void stop() {
        stop.run();
    }

    public ConfigurableApplicationContext context() {
        return context;
    }
}
