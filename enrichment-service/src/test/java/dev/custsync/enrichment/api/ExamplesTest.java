package dev.custsync.enrichment.api;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.enrichment.api.LocalServer.Call;
import dev.custsync.model.api.Answer;
import dev.custsync.model.api.Customer;
import dev.custsync.model.api.CustomerApi;
import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.settings.Settings;
import dev.custsync.runtime.settings.SettingsFile;
import dev.custsync.runtime.settings.SettingsReader;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.ssl.DefaultSslBundleRegistry;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Runs each file under {@code examples/} against a server of its shape, which knows the ids that do not end in 4. */
class ExamplesTest extends ClientFixture {

    private static final Path EXAMPLES = Path.of("..", "examples");
    private static final String SHAPES = "dev.custsync.enrichment.api.Shape#all";

    @Test
    void everyExampleHasAServer() throws IOException {
        try (Stream<Path> files = Files.list(EXAMPLES)) {
            assertThat(files.map(file -> file.getFileName().toString()).filter(name -> name.endsWith(".yml")))
                    .containsExactlyInAnyOrderElementsOf(Shape.all().stream()
                            .map(shape -> shape.example() + ".yml")
                            .toList());
        }
    }

    @ParameterizedTest
    @MethodSource(SHAPES)
    void aFullBatchGivesEachCustomerTheirOwnItemOrAMiss(Shape shape) throws Exception {
        Settings settings = example(shape.example() + ".yml", Map.of());
        serve(call -> answer(shape, call));
        BigInteger first = new BigInteger("9223372036854775800");
        String[] ids = IntStream.range(0, settings.api().batchSize())
                .mapToObj(i -> first.add(BigInteger.valueOf(i)).toString())
                .toArray(String[]::new);
        CustomerApi api = client(settings);
        String name = settings.target().columns().get("name");

        assertThat(outcomes(api, name, ids))
                .allSatisfy((id, outcome) -> assertThat(outcome).isEqualTo(id.endsWith("4") ? "missing" : "名" + id));
        assertThat(outcomes(api, name, "4", "14").values()).containsOnly("missing");
    }

    @ParameterizedTest
    @MethodSource(SHAPES)
    void troubleIsAFailedCallOfTheRightKind(Shape shape) {
        CustomerApi api = client(example(shape.example() + ".yml", Map.of()));
        for (Shape.Trouble trouble : shape.troubles()) {
            serve(call -> call.reply(trouble.status(), json(trouble.body())));

            assertThat(failure(api, "1", "2").kind()).as(trouble.body()).isEqualTo(trouble.kind());
        }
    }

    @Test
    void anErrorOnOneItemFailsThatItemAlone() throws Exception {
        serve(call -> call.reply(200, json("{'docs':[{'_id':'1','found':true},{'_id':'2','error':{'type':'x'}}]}")));

        assertThat(outcomes(client(example("elasticsearch.yml", Map.of())), "/_id", "1", "2"))
                .isEqualTo(Map.of("1", "1", "2", "SUSPECT"));
    }

    @Test
    void aThrottledSubRequestIsThrottlingForThatItemAlone() throws Exception {
        serve(call -> call.reply(200, json("{'responses':[{'id':'a/b','status':429},{'id':'1','status':200}]}")));

        assertThat(outcomes(client(example("microsoft-graph.yml", Map.of())), "/id", "1", "a/b"))
                .isEqualTo(Map.of("1", "1", "a/b", "THROTTLED"));
        assertThat(server.last().json().at("/requests/1/url").asString()).isEqualTo("/users/a%2Fb");
    }

    @Test
    void thePluginTurnsASourceColumnIntoAResultColumn(@TempDir Path folder) throws Exception {
        String source = EXAMPLES.resolve("plugin").toString();
        String jar = folder.resolve("age.jar").toString();
        String classes = folder.resolve("classes").toString();
        String classPath = System.getProperty("java.class.path");
        run("javac", "-proc:none", "-cp", classPath, "-d", classes, source + "/src/example/AgeFromBirthday.java");
        run("jar", "cf", jar, "-C", classes, ".", "-C", source, "META-INF");
        CustomerApi api = plugin(Map.of("PLUGIN_JAR", jar));

        assertThat(api.ask(List.of(new Customer("a", Map.of("birthday", "1990-06-01")))))
                .isEqualTo(Map.of("a", Answer.found(Map.of("age", 36))));
        assertThat(api.objectionTo(new Customer("b"))).contains("birthday is not a date");
        assertThatThrownBy(() -> plugin(Map.of("PLUGIN_JAR", jar, "custsync.api.options.as-of", "soon")))
                .isInstanceOf(SetupException.class)
                .hasMessageContainingAll("soon", "custsync.api.options");

        String undeclared = folder.resolve("undeclared.jar").toString();
        run("jar", "cf", undeclared, "-C", classes, ".");
        assertThatThrownBy(() -> plugin(Map.of("PLUGIN_JAR", undeclared))).hasMessageContaining("META-INF/services");
        assertThatThrownBy(() -> plugin(Map.of())).hasMessageContaining("There is no file");
    }

    private CustomerApi plugin(Map<String, String> variables) {
        return CustomerApis.create(example("plugin/custsync.yml", variables), new DefaultSslBundleRegistry());
    }

    private static void run(String tool, String... arguments) {
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    private Settings example(String file, Map<String, String> more) {
        Map<String, Object> variables = new HashMap<>(Map.of(
                "API_BASE",
                server.base(),
                "LOGIN_BASE",
                server.base(),
                "API_USER",
                "ops",
                "API_KEY",
                Shape.KEY,
                "CLIENT_ID",
                "app",
                "CLIENT_SECRET",
                Shape.SECRET));
        variables.putAll(more);
        ConfigurableEnvironment environment = SettingsFile.load(EXAMPLES.resolve(file));
        environment.getPropertySources().addFirst(new MapPropertySource("variables", variables));
        return SettingsReader.read(environment);
    }

    private void serve(LocalServer.Responder api) {
        server.answers(call -> {
            if (call.uri().getPath().contains("token")) {
                issueToken(call);
            } else {
                api.respond(call);
            }
        });
    }

    private static void issueToken(Call call) throws IOException {
        String path = call.uri().getPath();
        boolean feishu = path.contains("tenant");
        List<String> secret;
        if (feishu) {
            secret = List.of(call.json().at("/app_secret").asString());
        } else if (path.contains("oauth2")) {
            boolean isForm = call.header("Content-Type").equals("application/x-www-form-urlencoded");
            secret = isForm ? call.form("client_secret") : List.of();
        } else {
            secret = call.query(path.equals("/gettoken") ? "appsecret" : "secret");
        }
        String reply = feishu ? "{'tenant_access_token':'T','expire':7200}" : "{'access_token':'T','expires_in':7200}";
        call.reply(secret.equals(List.of(Shape.SECRET)) ? 200 : 401, json(reply).replace("T", Shape.TOKEN));
    }

    private static void answer(Shape shape, Call call) throws IOException {
        if (!shape.authorized().test(call)) {
            call.reply(401, "{}");
            return;
        }
        String items = shape.ids().apply(call).stream()
                .map(id -> {
                    String item = id.endsWith("4") ? shape.miss() : shape.hit();
                    return item == null ? null : item.replace("ID", id);
                })
                .filter(Objects::nonNull)
                .collect(joining(","));
        boolean nobody = items.isEmpty() && shape.nobody() != null;
        call.reply(
                shape.status(), json(nobody ? shape.nobody() : shape.envelope().replace("ITEMS", items)));
    }
}
