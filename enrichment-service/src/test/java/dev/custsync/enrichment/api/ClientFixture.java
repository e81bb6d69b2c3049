package dev.custsync.enrichment.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;

/** A local server, and real clients for it on a clock that the test moves. */
abstract class ClientFixture {

    final LocalServer server = new LocalServer();
    final AtomicLong nanos = new AtomicLong();
    private final List<AutoCloseable> opened = new ArrayList<>(List.of(server));

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    <T extends AutoCloseable> T closing(T resource) {
        opened.add(resource);
        return resource;
    }

    /** Each setting is {@code name=value}, below {@code custsync.api} unless it says otherwise. */
    Settings settings(String... settings) {
        Map<String, String> values = new LinkedHashMap<>(Map.of("custsync.api.url", server.base() + "/c?ids={ids}"));
        for (String setting : settings) {
            String[] parts = setting.split("=", 2);
            values.put(
                    parts[0].startsWith("custsync.") ? parts[0] : "custsync.api." + parts[0],
                    parts[1].replace("BASE", server.base()));
        }
        return SettingsReader.read(SettingsFile.of(values));
    }

    HttpCustomerApi client(String... settings) {
        return client(settings(settings));
    }

    HttpCustomerApi client(Settings settings) {
        return closing(new HttpCustomerApi(settings, null, nanos::get));
    }

    /** JSON that was written with single quotes. */
    static String json(String text) {
        return text.replace('\'', '"');
    }

    static List<Customer> customers(String... ids) {
        return Stream.of(ids).map(Customer::new).toList();
    }

    /** For each id: the text at the pointer, "missing", or the kind of its failure. */
    static Map<String, String> outcomes(CustomerApi api, String pointer, String... ids) throws Exception {
        Map<String, Answer> answers = api.ask(customers(ids));
        assertThat(List.of(ids)).containsAll(answers.keySet());
        Map<String, String> outcomes = new TreeMap<>();
        for (String id : ids) {
            Answer answer = answers.get(id);
            if (answer instanceof Answer.Found found) {
                outcomes.put(id, found.item().at(pointer).asString());
            } else {
                outcomes.put(
                        id,
                        answer instanceof Answer.Failed failed ? failed.kind().name() : "missing");
            }
        }
        return outcomes;
    }

    static CallFailedException failure(CustomerApi api, String... ids) {
        CallFailedException failure = catchThrowableOfType(CallFailedException.class, () -> api.ask(customers(ids)));
        assertThat(failure).as("the call's failure").isNotNull();
        return failure;
    }
}
