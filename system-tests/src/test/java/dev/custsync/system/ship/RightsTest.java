package dev.custsync.system.ship;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.LocalBroker;
import dev.custsync.runtime.kafka.KafkaClients;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.KafkaView;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.SystemTest;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclBindingFilter;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The grants and ACLs in docs/deploying.md are those that {@code init} prints, and they are enough. */
@SystemTest
class RightsTest {

    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @Test
    void theManualAndTheTrialHaveTheRightsThatInitPrints(Installation it) {
        JsonNode printed =
                Project.JSON.readTree(it.customers(0).cli("init", "--json").success());

        assertThat(grants(it)).isEqualTo(Project.texts(printed.path("grants")));
        assertThat(acls(it))
                .isEqualTo(Project.texts(printed.path("kafka")).stream()
                        .filter(command -> command.startsWith("kafka-acls.sh"))
                        .toList());
        assertThat(Project.read("k8s/trial/grants.sql").lines())
                .containsExactlyElementsOf(manual("GRANT ").toList());
    }

    @Test
    void initNeedsFourPrivilegesAndTheServicesMakeTheTopicsWithOneMoreAcl(Installation it) {
        LegacyTables.create(it.schema(), 30);
        grantOnly(it, List.of("GRANT SELECT, INSERT, CREATE, ALTER ON " + it.name() + ".* TO " + it.name()));
        it.cli("init", "--apply").success();

        grantOnly(it.alter(), grants(it));
        startSecuredBroker(it, List.of(acls(it).get(0) + " --operation Create", acls(it).get(1)), List.of());
        it.set("custsync.capture.mode", "poll").start();

        it.awaitDone();
    }

    @Test
    void captureBackfillReplayAndForgetNeedNoOtherRights(Installation it) {
        it.customers(300).set("custsync.capture.mode", "binlog");
        grantOnly(it, grants(it));
        startSecuredBroker(it, acls(it), it.topics().definitions());

        it.set("server.port", it.start().port());
        it.awaitDone();
        Patience.await()
                .untilAsserted(() -> assertThat(it.schema().column("SELECT capture_mode FROM custsync_state"))
                        .containsExactly("binlog"));
        it.insert("newcomer");
        it.awaitDone();

        String leaver = SampleCustomer.id(7);
        it.schema().execute("DELETE FROM cust_info WHERE cust_id = ?", leaver);
        it.cli("forget", leaver).success();
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(300);

        it.schema().execute("DELETE FROM cust_detail");
        it.cli("replay", "--wait").success();
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(300);

        Stream.of("pause", "resume", "status", "failures")
                .forEach(command -> it.cli(command).success());
        it.cli("retry", "--wait").success();
        assertThat(it.log()).doesNotContainIgnoringCase("denied", "authoriz");
    }

    private static void grantOnly(Installation it, List<String> grants) {
        it.schema().execute("REVOKE ALL PRIVILEGES, GRANT OPTION FROM " + it.name());
        grants.forEach(it.schema()::execute);
    }

    /** Its administrator makes these topics and runs these commands. Without an ACL, everything is denied. */
    private static void startSecuredBroker(Installation it, List<String> aclCommands, List<NewTopic> topics) {
        LocalBroker broker = it.closing(LocalBroker.start(
                it.newFile("kafka"),
                0,
                Map.of(
                        "listener.security.protocol.map", "CLIENT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT",
                        "sasl.enabled.mechanisms", "PLAIN",
                        "sasl.mechanism.inter.broker.protocol", "PLAIN",
                        "listener.name.client.plain.sasl.jaas.config",
                                LOGIN + "username=admin password=secret user_admin=secret user_NAME=secret;",
                        "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                        "super.users", "User:admin;User:ANONYMOUS")));
        Admin admin = it.closing(new KafkaView(Map.of(
                        "bootstrap.servers",
                        broker.bootstrapServers(),
                        "security.protocol",
                        "SASL_PLAINTEXT",
                        "sasl.mechanism",
                        "PLAIN",
                        "sasl.jaas.config",
                        LOGIN + "username=admin password=secret;")))
                .admin();
        List<AclBinding> bindings =
                aclCommands.stream().flatMap(RightsTest::bindings).toList();
        KafkaClients.result(admin.createTopics(topics).all());
        KafkaClients.result(admin.createAcls(bindings).all());
        Patience.await()
                .untilAsserted(() -> assertThat(KafkaClients.result(
                                admin.describeAcls(AclBindingFilter.ANY).values()))
                        .hasSameElementsAs(bindings));
        it.set(Installation.KAFKA, broker.bootstrapServers())
                .set("spring.kafka.security.protocol", "SASL_PLAINTEXT")
                .set("spring.kafka.properties.sasl.mechanism", "PLAIN")
                .set("spring.kafka.properties.sasl.jaas.config", LOGIN + "username=NAME password=secret;");
    }

    /** What this kafka-acls.sh command would add. */
    private static Stream<AclBinding> bindings(String command) {
        PatternType pattern = PatternType.fromString(option(command, "resource-pattern-type")
                .findAny()
                .orElse("literal")
                .toUpperCase(Locale.ROOT));
        String principal = option(command, "allow-principal").findAny().orElseThrow();
        return Stream.of("topic", "group")
                .flatMap(type -> option(command, type)
                        .map(name -> new ResourcePattern(ResourceType.fromString(type), name, pattern)))
                .flatMap(resource -> option(command, "operation")
                        .map(AclOperation::fromString)
                        .map(operation -> new AclBinding(
                                resource, new AccessControlEntry(principal, "*", operation, AclPermissionType.ALLOW))));
    }

    private static Stream<String> option(String command, String name) {
        return Pattern.compile("--" + name + " (\\S+)")
                .matcher(command)
                .results()
                .map(match -> match.group(1));
    }

    private static List<String> grants(Installation it) {
        return manual("GRANT ")
                .map(grant -> grant.replaceAll("`(crm|sync)`", "`" + it.name() + "`"))
                .toList();
    }

    private static List<String> acls(Installation it) {
        return manual("kafka-acls.sh ")
                .map(command -> command.replace(" custsync.", " " + it.name() + "."))
                .toList();
    }

    /** The manual's commands that start so, each on one line. */
    private static Stream<String> manual(String start) {
        return Project.read("docs/deploying.md")
                .replaceAll("\\\\\n +", "")
                .lines()
                .filter(line -> line.startsWith(start));
    }
}
