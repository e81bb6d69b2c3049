package dev.custsync.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.system.harness.ChildJvm;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@SystemTest
class MonitoringTest {

    private static final JsonMapper JSON = JsonMapper.shared();

    @Test
    void theServicesExposeEveryMetricThatTheRulesTheGrafanaDashboardAndTheDocsName(Installation it) throws Exception {
        it.customers(100);
        List<Replica> replicas = Service.EACH.stream().<Replica>map(it::start).toList();
        it.awaitDone();
        List<Selector> exposed = new ArrayList<>();
        for (Replica replica : replicas) {
            replica.get("/actuator/prometheus")
                    .body()
                    .lines()
                    .filter(line -> !line.startsWith("#"))
                    .forEach(line -> Selector.in(line).findFirst().ifPresent(exposed::add));
        }
        JsonNode grafana = JSON.readTree(read("monitoring/grafana-dashboard.json"));
        List<Selector> documented = quotedInDocs()
                .filter(code -> code.matches("[a-z]+_\\w+(\\{.*})?"))
                .flatMap(code -> Selector.in(code.replace("\\|", "|")))
                .toList();

        assertThat(selectors(rules(), "expr")).isNotEmpty().allMatch(used -> used.isIn(exposed));
        assertThat(selectors(grafana, "expr")).isNotEmpty().allMatch(used -> used.isIn(exposed));
        assertThat(selectors(grafana, "query")).isNotEmpty().allMatch(used -> used.isIn(exposed));
        assertThat(documented).isNotEmpty().allMatch(used -> used.isIn(exposed));
        assertThat(exposed.stream().map(Selector::name).filter(name -> name.startsWith("custsync_")))
                .as("custsync's metrics, which docs/monitoring.md should all list")
                .isSubsetOf(documented.stream().map(Selector::name).toList());
    }

    @Test
    void aMisspeltNameLabelOrValueIsNoticed() {
        List<Selector> series =
                Selector.in("a_b{kind=\"x\"} 1 a_b{kind=\"y\"} 2").toList();

        assertThat(Selector.in("max_over_time(a_b{job=\"$job\", kind=~\"x|y\"}[$__range])"))
                .singleElement()
                .matches(used -> used.isIn(series));
        assertThat(Selector.in("a_c + a_b{sort=\"x\"} + a_b{kind=~\"x|z\"}"))
                .hasSize(3)
                .noneMatch(used -> used.isIn(series));
    }

    @Test
    void theDocsListEveryAlert() throws IOException {
        assertThat(quotedInDocs().filter(code -> code.startsWith("Custsync")))
                .containsExactlyInAnyOrderElementsOf(rules().findValuesAsString("alert"));
    }

    @Test
    void logsAreJsonOnRequest(Installation it) {
        it.customers(0).set("logging.structured.format.console", "ecs");
        ChildJvm producer = it.launch(Service.PRODUCER).awaitReady();
        Patience.await().untilAsserted(() -> assertThat(producer.output()).contains("dev.custsync"));
        producer.stop();

        assertThat(producer.output().lines().filter(line -> line.contains("INFO")))
                .isNotEmpty()
                .allMatch(line -> JSON.readTree(line).hasNonNull("message"));
    }

    private static JsonNode rules() throws IOException {
        Object rules = new Yaml().load(read("monitoring/alerts.yml"));
        return JSON.valueToTree(rules);
    }

    private static Stream<Selector> selectors(JsonNode file, String field) {
        return file.findValuesAsString(field).stream().flatMap(Selector::in);
    }

    private static Stream<String> quotedInDocs() throws IOException {
        return Pattern.compile("`([^`\n]+)`")
                .matcher(read("docs/monitoring.md"))
                .results()
                .map(match -> match.group(1));
    }

    private static String read(String path) throws IOException {
        return Files.readString(Path.of("..", path));
    }
}
