package dev.custsync.system.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.LocalBroker;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.DatabaseOptions;
import dev.custsync.sandbox.database.LocalDatabase;
import dev.custsync.sandbox.database.Schema;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.SystemTest;
import dev.custsync.system.ship.Engine.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.api.parallel.Isolated;
import org.springframework.util.FileSystemUtils;

/**
 * Runs what the manifests and the Compose file describe, from the images' layout. It needs {@code kubectl} and {@code
 * docker-compose} on the PATH to render them. The sandbox's servers stand in for the MySQL and Kafka images.
 */
@SystemTest
@Tag("deploy")
@Isolated("so many JVMs starting at once would starve other tests")
@Execution(ExecutionMode.SAME_THREAD)
class ContainersTest {

    private static final Map<String, Map<String, String>> SECRETS = Map.of(
            "custsync", Map.of("DB_PASSWORD", "for-the-services", "CUSTSYNC_ADMIN_TOKEN", "a-long-token-for-operators"),
            "custsync-init", Map.of("username", "root", "password", "for-the-administrator"));

    private final List<Running> services = new ArrayList<>();
    private Engine engine;
    private LocalDatabase database;
    private LocalBroker broker;
    private Schema crm;

    @BeforeEach
    void startServers(Installation it) {
        engine = new Engine(it);
        database = it.ownDatabase(DatabaseOptions.defaults());
        broker = it.closing(LocalBroker.start(it.newFile("kafka")));
    }

    @Test
    void theManifestsSyncCustomersAndTheCronJobRefreshesThem(Installation it) throws Exception {
        Path k8s = it.newFile("k8s");
        FileSystemUtils.copyRecursively(Project.ROOT.resolve("k8s"), k8s);
        Files.writeString(
                k8s.resolve("kustomization.yaml"),
                Project.read("k8s/kustomization.yaml").replace("# - components/", "- components/"));
        Manifests manifests = new Manifests(k8s, SECRETS);
        Map<String, Container> containers = manifests.containers();
        engine.route("mysql.example.com:3306", database.port());
        engine.route("kafka.example.com:9092", broker.port());
        engine.route("https://api.example.com", it.api().port());
        LegacyTables.create(database.newSchema("crm"), 1_000);
        createAccounts("for-the-administrator", "sync", "for-the-services");

        engine.complete(containers.get("init"));
        Project.read("k8s/trial/grants.sql").lines().forEach(crm::execute);
        Running producer = startServices(containers);
        awaitStored(SampleCustomer.of(SampleCustomer.id(1_000)));
        awaitAllDone();

        assertThat(manifests.services()).isEqualTo(Map.of("producer:8080", "producer"));
        engine.route("producer:8080", producer.port());
        it.api().set(Behaviour.instant().generation(1));
        engine.complete(containers.get("refresh"));
        awaitStored(SampleCustomer.of(SampleCustomer.id(1_000), 1));
        stopServices();
    }

    @Test
    void theTrialOverlayLoadsAndSyncsItsOwnCustomers() throws Exception {
        Manifests manifests = new Manifests(Project.ROOT.resolve("k8s/trial"), SECRETS);
        assertThat(manifests.services())
                .isEqualTo(Map.of(
                        "mysql:3306", "mysql", "kafka:9092", "kafka", "api:8080", "api", "producer:8080", "producer"));

        startTrial(manifests.containers());

        stopServices();
    }

    @Test
    void composeLoadsAndSyncsItsOwnCustomersAndItsCliReachesTheProducer() throws Exception {
        Map<String, Container> containers = ComposeFile.containers();

        Running producer = startTrial(containers);

        assertThat(engine.completeBeside(producer, containers.get("cli"))).containsIgnoringCase("done");
        assertThat(producer.exitCodeOf(List.of("/app/probe", "/api/status"))).isNotZero();
        stopServices();
    }

    private Running startTrial(Map<String, Container> containers) throws Exception {
        engine.route("mysql:3306", database.port());
        engine.route("kafka:9092", broker.port());
        engine.route(
                "api:8080", engine.start(containers.get("api")).awaitHealthy().port());
        Map<String, String> mysql = containers.get("mysql").environment();
        createAccounts(mysql.get("MYSQL_ROOT_PASSWORD"), mysql.get("MYSQL_USER"), mysql.get("MYSQL_PASSWORD"));

        engine.complete(containers.get("customers"));
        engine.complete(containers.get("init"));
        Container grants = containers.get("grants");
        Schema granting = crm.as("root", grants.environment().get("MYSQL_PWD"));
        grants.files().get("/config/grants.sql").lines().forEach(granting::execute);

        Running producer = startServices(containers);
        awaitStored(SampleCustomer.of(SampleCustomer.id(1)));
        return producer;
    }

    /** As the MySQL image does from its variables. */
    private void createAccounts(String rootPassword, String user, String password) {
        Schema admin = database.admin();
        admin.execute("CREATE USER ?@'%' IDENTIFIED BY ?", user, password);
        admin.execute("ALTER USER CURRENT_USER() IDENTIFIED BY ?", rootPassword);
        crm = new Schema(admin.jdbcUrl() + "crm", admin.username(), rootPassword);
    }

    /** Returns the producer, once a new customer has gone through all three. */
    private Running startServices(Map<String, Container> containers) throws IOException, InterruptedException {
        for (String name : List.of("producer", "enrichment", "writer")) {
            services.add(engine.start(containers.get(name)));
        }
        String scraped = Project.documents(Project.read("k8s/components/prometheus/scraping.yaml"))
                .get(0)
                .at("/spec/podMetricsEndpoints/0/path")
                .asString();
        for (Running service : services) {
            assertThat(service.awaitHealthy().get(scraped).body()).contains("custsync_");
        }
        Running producer = services.get(0);
        assertThat(producer.get("/api/status").statusCode()).isEqualTo(401);

        LegacyTables.insert(crm, "newcomer");
        awaitStored(SampleCustomer.of("newcomer"));
        Patience.await()
                .untilAsserted(() -> assertThat(crm.column("SELECT capture_mode FROM custsync_state"))
                        .containsExactly("binlog"));
        return producer;
    }

    private void stopServices() {
        for (Running service : services) {
            service.stop();
            // The JVM's own warnings start a line with this word.
            assertThat(service.output()).doesNotContain("WARNING:");
        }
    }

    private void awaitStored(SampleCustomer customer) {
        Patience.await()
                .untilAsserted(() -> assertThat(crm.column(
                                "SELECT CONCAT(name, age) FROM cust_detail WHERE cust_id = ?", customer.custId()))
                        .containsExactly(customer.name() + customer.age()));
    }

    private void awaitAllDone() {
        Patience.await().until(() -> crm.count("SELECT COUNT(*) FROM cust_info WHERE " + Installation.PENDING) == 0);
    }
}
