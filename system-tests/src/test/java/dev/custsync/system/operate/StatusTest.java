package dev.custsync.system.operate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.LocalBroker;
import dev.custsync.model.Messages;
import dev.custsync.producer.admin.inspect.Customers;
import dev.custsync.producer.admin.inspect.DeadLetterBox;
import dev.custsync.producer.admin.inspect.Failures;
import dev.custsync.producer.admin.report.Reports;
import dev.custsync.producer.admin.status.ReplayView;
import dev.custsync.producer.admin.status.RunView;
import dev.custsync.producer.admin.status.Status;
import dev.custsync.producer.admin.steer.Estimates;
import dev.custsync.producer.admin.steer.Orders;
import dev.custsync.producer.admin.web.Reply;
import dev.custsync.sandbox.FaultyLink;
import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.system.harness.InProcess;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Output;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Service;
import dev.custsync.system.harness.SystemTest;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;

@SystemTest
class StatusTest {

    @Test
    void itSaysWhichOfTheApiTheDatabaseAndKafkaItIsWaitingFor(Installation it) throws Exception {
        it.customers(200).expect().witnesses();
        FaultyLink database = it.closing(FaultyLink.to(it.database().port()));
        it.set("spring.datasource.url", it.schema().via(database.port()).jdbcUrl());
        Path kafkaData = it.newFile("kafka");
        LocalBroker broker = it.closing(LocalBroker.start(kafkaData));
        it.set(Installation.KAFKA, broker.bootstrapServers());
        it.api().change(api -> api.outage(Outage.status(401)));
        Operator operator = new Operator(it, it.start());
        Patience.await()
                .untilAsserted(() -> assertThat(operator.say("status")).containsPattern("Waiting .*401.* since \\d"));
        it.api().change(Behaviour::noOutage);
        operator.awaitStatus("idle", "200 done");
        assertThat(operator.producer().get("/actuator/prometheus").body())
                .contains("custsync_rows{status=\"done\"}", "custsync_lag{stage=\"writer\"}", "custsync_leader 1");

        database.silenceNew();
        database.cut();
        operator.awaitStatus("the database does not answer", "200 done");
        assertThat(operator.run("pause").err()).contains("The database could not do it");
        database.heal();
        operator.awaitStatus("idle");

        broker.close();
        operator.awaitStatus("Kafka does not answer", "200 done");
        assertThat(operator.say("pause")).contains("Paused");
        operator.awaitStatus("paused");
        it.closing(LocalBroker.start(kafkaData, broker.port(), Map.of()));
        Patience.await()
                .until(() -> operator.json("status").at("/services/kafka").asBoolean());
    }

    @Test
    void theCountsOfALargeTableAreMarkedAsEstimatesAndFollowARun(Installation it) {
        it.customers(120_000).set("custsync.existing-rows", "on-request");
        it.expect().doneBefore("id <= 50000").pending("id > 50000");
        it.schema().execute("UPDATE cust_info SET status = 1 WHERE id <= 50000");
        Operator operator = new Operator(it, it.start());
        operator.awaitStatus(
                "70,000 pending, 50,000 done, 0 not found, 0 failed (estimates)",
                "70,000 pending rows up to key 120000");

        operator.say("backfill", "--from", "80001", "--limit", "500", "--wait");
        operator.awaitStatus("69,500 pending, 50,500 done");
    }

    @Test
    void theOpenApiDescriptionHasTheServedPathsAndTheFieldsOfTheReplies(Installation it) throws Exception {
        InProcess producer = it.customers(0).start(Service.PRODUCER);
        JsonNode described = Messages.JSON.valueToTree(
                new Yaml().load(producer.get("/openapi.yaml").body()));

        List<String> served = producer
                .context()
                .getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(mapping -> mapping.getMethodsCondition().getMethods().stream()
                        .map(method -> method.name().toLowerCase(Locale.ROOT) + " "
                                + mapping.getPatternValues().iterator().next()))
                .filter(operation -> operation.contains(" /api/"))
                .toList();
        assertThat(described.get("paths").properties().stream()
                        .flatMap(path ->
                                path.getValue().propertyNames().stream().map(method -> method + " " + path.getKey())))
                .containsExactlyInAnyOrderElementsOf(served);

        Map<String, Class<?>> replies = new HashMap<>(Map.of(
                "Status",
                Status.class,
                "Run",
                RunView.class,
                "Replay",
                ReplayView.class,
                "Started",
                Orders.Started.class,
                "Estimate",
                Estimates.Estimate.class,
                "Failures",
                Failures.Groups.class,
                "DeadLetters",
                DeadLetterBox.Letters.class,
                "Customer",
                Customers.Standing.class,
                "Report",
                Reports.Report.class,
                "Reply",
                Reply.class));
        Stream.of(Status.class.getDeclaredClasses()).forEach(part -> replies.put(part.getSimpleName(), part));
        replies.forEach((schema, type) -> assertThat(described
                        .at("/components/schemas/" + schema + "/properties")
                        .propertyNames())
                .as(schema)
                .containsExactlyInAnyOrderElementsOf(Stream.of(type.getRecordComponents())
                        .map(RecordComponent::getName)
                        .toList()));
    }

    @Test
    void aCommandSaysPlainlyWhenNothingIsListening(Installation it) {
        InProcess producer = it.customers(0).start(Service.PRODUCER);
        it.set("server.port", producer.port());
        assertThat(it.cli("status").success()).contains("0 pending");

        producer.stop();
        Output output = it.cli("status");
        assertThat(output.exitCode()).isEqualTo(1);
        assertThat(output.err())
                .startsWith("Nothing is listening at " + producer.url())
                .hasLineCount(1);
    }
}
