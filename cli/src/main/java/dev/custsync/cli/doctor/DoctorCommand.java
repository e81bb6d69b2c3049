package dev.custsync.cli.doctor;

import static java.util.Objects.requireNonNull;

import dev.custsync.cli.ConfigOption;
import dev.custsync.enrichment.api.CustomerApis;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsReader;
import dev.custsync.runtime.table.Database;
import dev.custsync.writer.column.ItemMapping;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.ssl.PropertiesSslBundle;
import org.springframework.boot.autoconfigure.ssl.SslProperties;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.boot.ssl.SslBundles;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code custsync doctor}. */
@Command(name = "doctor", description = "Checks the setup, makes one API call and shows the rows it would write.")
public final class DoctorCommand implements Callable<Integer> {

    private static final String SETTINGS = "settings";

    @Mixin
    private ConfigOption config = new ConfigOption();

    @Option(names = "--id", paramLabel = "ID", description = "Ask about this id instead of the table's. Repeatable.")
    private List<String> ids = new ArrayList<>();

    @Option(names = "--json", description = "Print the findings as JSON.")
    private boolean json;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        Report report = new Report();
        Optional<ConfigurableEnvironment> environment = report.attempt(SETTINGS, config::environment);
        Optional<Settings> settings =
                environment.flatMap(loaded -> report.attempt(SETTINGS, () -> SettingsReader.read(loaded)));
        if (settings.isPresent()) {
            examine(environment.orElseThrow(), settings.get(), report);
        }
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        if (json) {
            out.println(report.json());
        } else {
            report.print(out);
        }
        return report.exitCode();
    }

    private void examine(ConfigurableEnvironment environment, Settings settings, Report report) throws Exception {
        SslBundles bundles = sslBundles(environment, report);
        Optional<CustomerApi> api = report.attempt(SETTINGS, () -> CustomerApis.create(settings, bundles));
        if (api.isPresent()) {
            report.ok(SETTINGS, "Every custsync setting is known and usable.");
        }
        List<Customer> customers = ids.stream().map(Customer::new).toList();
        Optional<ItemMapping> mapping = Optional.empty();
        Optional<SingleConnectionDataSource> connection =
                report.attempt("database", () -> Database.from(environment).open());
        if (connection.isPresent()) {
            try (SingleConnectionDataSource open = connection.get()) {
                DatabaseChecks database = new DatabaseChecks(new JdbcTemplate(open), settings, report);
                database.run();
                mapping = database.mapping();
                customers = customers.isEmpty() ? database.customers() : customers;
            }
        }
        KafkaCheck.run(environment, settings, bundles, report);
        if (api.isPresent()) {
            try (AutoCloseable unused = api.get() instanceof AutoCloseable closeable ? closeable : null) {
                new TrialCall(settings, new Secrets(settings.api(), environment), mapping, report)
                        .run(api.get(), customers);
            }
        }
    }

    /** The bundles that a Spring context would have. */
    private static SslBundles sslBundles(ConfigurableEnvironment environment, Report report) {
        DefaultSslBundleRegistry registry = new DefaultSslBundleRegistry();
        try {
            SslProperties.Bundles bundles = Binder.get(environment)
                    .bindOrCreate("spring.ssl", SslProperties.class)
                    .getBundle();
            bundles.getPem().forEach((name, pem) -> registry.registerBundle(name, PropertiesSslBundle.get(pem)));
            bundles.getJks().forEach((name, jks) -> registry.registerBundle(name, PropertiesSslBundle.get(jks)));
        } catch (BindException | IllegalStateException e) {
            report.problem(SETTINGS, "spring.ssl.bundle cannot be used (" + e.getMessage() + "). See docs/api.md.");
        }
        return registry;
    }
}
