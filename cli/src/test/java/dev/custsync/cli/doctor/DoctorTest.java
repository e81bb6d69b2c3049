package dev.custsync.cli.doctor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.custsync.cli.Workplace;
import dev.custsync.cli.Workplace.Result;
import dev.custsync.model.Messages;
import dev.custsync.sandbox.Sandbox;
import dev.custsync.sandbox.api.SimulatedApi;
import dev.custsync.sandbox.customers.LegacyTables;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.sandbox.database.Schema;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DoctorTest {

    private final Schema schema = LegacyTables.create(Sandbox.database().newSchema(), 25);
    private final SimulatedApi api = SimulatedApi.start();
    private HttpServer fixed;
    private Workplace place;

    @BeforeEach
    void initialise(@TempDir Path folder) {
        place = new Workplace(schema, folder, "custsync.api.url: " + api.urlTemplate());
        assertThat(place.run("init", "--apply").err()).isEmpty();
    }

    @AfterEach
    void stop() {
        api.close();
        if (fixed != null) {
            fixed.stop(0);
        }
    }

    @Test
    void aSoundSetupPassesWithOneCallAndNothingWritten() {
        List<String> before = place.snapshot();

        Result result = place.run("doctor", "--json");

        assertThat(result.exit()).as(result.out()).isZero();
        JsonNode rows = Messages.JSON.readTree(result.out()).at("/call/rows");
        SampleCustomer first = SampleCustomer.of(SampleCustomer.id(1));
        assertThat(rows).hasSize(10);
        assertThat(rows.at("/0/id").asString()).isEqualTo(first.custId());
        assertThat(rows.at("/0/values/name").asString()).isEqualTo(first.name());
        assertThat(rows.at("/0/values/age").intValue()).isEqualTo(first.age());
        assertThat(result.out()).contains("embedded broker", "25 of 25 sampled rows");
        assertThat(api.record().calls()).isEqualTo(1);
        assertThat(place.snapshot()).isEqualTo(before);
    }

    @Test
    void itLooksAtTheUsersKafkaAndCreatesNoTopic() throws Exception {
        String servers = Sandbox.kafka().bootstrapServers();

        Result result = place.with("custsync.name: doctor-only\nspring.kafka.bootstrap-servers: " + servers)
                .run("doctor");

        assertThat(result.out()).contains("will create 6 topics", "No problems");
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", servers))) {
            assertThat(admin.listTopics().names().get()).noneMatch(topic -> topic.startsWith("doctor-only"));
        }
    }

    @Test
    void itWarnsOfWhatMaySurprise() {
        schema.execute("UPDATE cust_info SET status = id WHERE id IN (2, 9)");
        schema.execute("ALTER TABLE cust_detail MODIFY tel VARCHAR(20) CHARACTER SET utf8mb3, ADD UNIQUE (tel),"
                + " MODIFY cust_id VARCHAR(30) NOT NULL");

        Result result = place.run("doctor");

        assertThat(result.exit()).as(result.out()).isZero();
        assertThat(result.out())
                .contains(
                        "status 2 is already in use",
                        "status 9 is already in use",
                        "cust_detail.tel has the character set utf8mb3",
                        "cust_detail.cust_id has the collation",
                        "Longer ids will fail",
                        "the same tel",
                        "cust_info.update_time is ON UPDATE");
    }

    @Test
    void tablesThatAreNotReadyFailAndTheCallIsStillShown() {
        schema.execute("DROP TABLE cust_detail");

        Result result = place.run("doctor");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).contains("there is no table cust_detail", "init --apply", "found 10 of 10");
    }

    @Test
    void theGrantsThatInitPrintsAreEnoughAndOneThatIsLackingIsNamed() {
        String user = "`" + schema.name() + "`@`%`";
        schema.execute("CREATE USER " + user + " IDENTIFIED BY 'doctor'");
        Messages.JSON
                .readTree(place.run("init", "--json").out())
                .get("grants")
                .forEach(grant -> schema.execute(grant.asString().replaceFirst(" TO .*", " TO " + user)));
        Workplace limited = new Workplace(schema.as(schema.name(), "doctor"), place.folder(), place.settings());
        assertThat(limited.run("doctor").out()).contains("No problems");

        schema.execute("REVOKE UPDATE ON cust_info FROM " + user);
        schema.execute("REVOKE INSERT ON cust_detail FROM " + user);
        schema.execute("REVOKE DELETE ON custsync_runs FROM " + user);
        schema.execute("REVOKE REPLICATION SLAVE ON *.* FROM " + user);
        Result result = limited.with("custsync.capture.mode: binlog").run("doctor");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out())
                .contains("`cust_info` TO " + user, "`cust_detail` TO", "`custsync_runs` TO", "mode is binlog, but")
                .doesNotContain("`custsync_state` TO");
    }

    @Test
    void wrongPointersComeWithThoseThatTheReplyHas() throws IOException {
        Workplace nested = answering("{'data':{'users':[{'n':1,'uid':'u7','home':{'city':'Oslo'},'age':'old'}]}}");

        Result noList = nested.run("doctor", "--id", "u7");
        assertThat(noList.exit()).isEqualTo(1);
        assertThat(noList.out()).contains("results: /data/users, match: id, id: /uid");

        assertThat(nested.with("custsync.api: {results: /data/users, id: /n}")
                        .run("doctor", "--id", "u7")
                        .out())
                .contains("found none of 1", "id: /uid");
        assertThat(nested.with("custsync.api: {results: /data/users, id: /uid}")
                        .run("doctor", "--id", "u7")
                        .out())
                .containsPattern("custsync.target.columns.city.*The items have: /home/city, ")
                .contains("u7  failed  column age");
    }

    @Test
    void anEmptyReplyForEveryoneIsAProblem() throws IOException {
        Result result = answering("[]").run("doctor");

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("wrong parameter name");
    }

    @Test
    void secretsAreMaskedInTheRequestAndWhereTheReplyRepeatsThem() throws IOException {
        Workplace echoing = answering("{'access_token':'s3cret-t','echo':'s3cret-h s3cret-q s3cret-p s3cret-b'}");
        String base = "http://127.0.0.1:" + fixed.getAddress().getPort();
        Workplace secretive = echoing.with("""
                vault.path: s3cret-p
                custsync.api:
                  url: BASE/${vault.path}/c?k=s3cret-q&t={token}&ids={ids}
                  method: POST
                  body: '{"app_secret": "s3cret-b", "fields": "city"}'
                  headers: {X-Who: s3cret-h}
                  username: me
                  password: s3cret-w
                  token.url: BASE/token
                """.replace("BASE", base));

        for (Result result : List.of(secretive.run("doctor"), secretive.run("doctor", "--json"))) {
            assertThat(result.out() + result.err())
                    .contains("POST " + base + "/***/c?k=***&t=***&ids=" + SampleCustomer.id(1), "X-Who: ***", "city")
                    .contains("Authorization: ***", "echo")
                    .doesNotContain("s3cret");
        }
    }

    @Test
    void oneProblemHidesNoOther() {
        Result result =
                new Workplace(schema.as(schema.username(), "wrong"), place.folder(), "").run("doctor", "--json");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.out()).contains("\"ok\":false", "custsync.api.url is missing", "spring.datasource.password");
    }

    private Workplace answering(String singleQuotedJson) throws IOException {
        byte[] reply = singleQuotedJson.replace('\'', '"').getBytes(UTF_8);
        fixed = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        fixed.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, reply.length);
                exchange.getResponseBody().write(reply);
            }
        });
        fixed.start();
        return place.with(
                "custsync.api.url: http://127.0.0.1:" + fixed.getAddress().getPort() + "/c?ids={ids}");
    }
}
