package dev.custsync.cli.run;

import dev.custsync.broker.BrokerStartException;
import dev.custsync.broker.LocalBroker;
import dev.custsync.enrichment.EnrichmentConfiguration;
import dev.custsync.producer.ProducerConfiguration;
import dev.custsync.producer.run.Completion;
import dev.custsync.producer.run.RunStore;
import dev.custsync.producer.scan.Stepper;
import dev.custsync.producer.state.StateStore;
import dev.custsync.runtime.Launcher;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.health.Loop;
import dev.custsync.runtime.health.Pulses;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.writer.WriterConfiguration;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** The three services in one Spring context, with a broker of their own unless the settings name one. */
public final class Pipeline implements AutoCloseable {

    private static final String BOOTSTRAP_SERVERS = "spring.kafka.bootstrap-servers";

    @SpringBootConfiguration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @Import({ProducerConfiguration.class, EnrichmentConfiguration.class, WriterConfiguration.class})
    static class AllServices {}

    private @Nullable LocalBroker broker;
    private @Nullable ConfigurableApplicationContext context;
    private boolean closed;

    /** A close from another thread waits for the start, and then stops everything in order. */
    public synchronized ConfigurableApplicationContext start(ConfigurableEnvironment environment) {
        if (closed) {
            throw new IllegalStateException("the pipeline has been closed");
        }
        Settings settings = SettingsReader.read(environment);
        ProducerConfiguration.preflight(environment);
        if (needsOwnBroker(environment)) {
            try {
                broker = LocalBroker.start(Path.of(settings.dataDir(), "kafka"));
            } catch (BrokerStartException e) {
                throw new SetupException(e.getMessage() + " The folder comes from custsync.data-dir.", e);
            }
            environment
                    .getPropertySources()
                    .addFirst(new MapPropertySource(
                            "embedded broker", Map.of(BOOTSTRAP_SERVERS, broker.bootstrapServers())));
        }
        SpringApplication application = Launcher.application(AllServices.class, environment, 8080);
        application.setRegisterShutdownHook(false);
        context = application.run();
        return context;
    }

    public static boolean needsOwnBroker(ConfigurableEnvironment environment) {
        return Binder.get(environment)
                .bind(BOOTSTRAP_SERVERS, Bindable.listOf(String.class))
                .orElse(List.of())
                .isEmpty();
    }

    /** Waits until no row in scope is pending. */
    public static Completion.Counts awaitCompletion(ConfigurableApplicationContext context)
            throws InterruptedException {
        Completion completion = new Completion(
                context.getBean(Stepper.class),
                context.getBean(StateStore.class),
                context.getBean(RunStore.class),
                context.getBean(Settings.class));
        BlockingQueue<Completion.Counts> result = new LinkedBlockingQueue<>();
        try (Loop unused = Loop.start("counting", context.getBean(Pulses.class), () -> {
            completion.advance().ifPresent(result::add);
            return Duration.ofMillis(200);
        })) {
            return result.take();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (context != null) {
            context.close();
            context = null;
        }
        if (broker != null) {
            broker.close();
            broker = null;
        }
    }
}
