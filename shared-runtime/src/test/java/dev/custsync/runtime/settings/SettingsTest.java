package dev.custsync.runtime.settings;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.custsync.runtime.SetupException;
import dev.custsync.runtime.table.Database;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

class SettingsTest {

    private static final String SAMPLE = """
            custsync:
              source:
                done-remark: 处理成功
                extra: [邮箱]
              target:
                columns: {城市: /地址/城市, home_tel: /tel, a.b: /c}
              api:
                method: POST
                body: |
                  {"ids": "{ids}",
                   "fields": ["城市"]}
                headers: {X_Api-Key: k}
                timeout: 5 s
                max-reply-size: 8mb
            """;

    @TempDir
    Path folder;

    @Test
    void namesInAMapAreKeptAsWrittenAndReplaceTheDefaults() throws IOException {
        Settings settings = read(SAMPLE);

        assertThat(settings.target().columns())
                .containsExactly(entry("城市", "/地址/城市"), entry("home_tel", "/tel"), entry("a.b", "/c"));
        assertThat(settings.api().headers()).isEqualTo(Map.of("X_Api-Key", "k"));
        assertThat(settings.source().extra()).containsExactly("邮箱");
        assertThat(settings.api().timeout()).isEqualTo(Duration.ofSeconds(5));
        assertThat(settings.api().maxReplySize().toMegabytes()).isEqualTo(8);
    }

    @Test
    void windowsLineEndsAndByteOrderMarksChangeNothing() throws IOException {
        Settings clean = read(SAMPLE);
        String windows = SAMPLE.replace("\n", "\r\n");

        for (byte[] file :
                List.of(windows.getBytes(UTF_8), ("\uFEFF" + windows).getBytes(UTF_8), windows.getBytes(UTF_16))) {
            assertThat(SettingsReader.read(load(file))).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "custsync:\n\u00A0\u00A0name: a",
                "custsync:\n\u3000name: a",
                "custsync:\n  name:\u00A0a\n  data-dir: b"
            })
    void spacesThatOnlyLookOrdinaryAreRefused(String file) {
        assertThatThrownBy(() -> read(file)).isInstanceOf(SetupException.class).hasMessageContaining("no-break");
    }

    @Test
    void aFileInAnotherCharacterSetIsRefused() {
        assertThatThrownBy(() -> load(SAMPLE.getBytes(Charset.forName("GBK"))))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining("Save it as UTF-8");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0000", "0123", "no", "On", "1e3", "1_000", "1.10", "0x1F", "12:30", "2026-01-02", "+1", "''"})
    void aValueStaysAsItWasTyped(String typed) throws IOException {
        ConfigurableEnvironment environment = load("""
                spring.datasource: {url: "jdbc:mysql://db/crm", password: VALUE}
                custsync:
                  source:
                    done-remark: VALUE
                  api:
                    success:
                      at: /code
                      equals: VALUE
                """.replace("VALUE", typed).getBytes(UTF_8));
        Settings settings = SettingsReader.read(environment);

        assertThat(List.of(
                        Database.from(environment).password(),
                        settings.source().doneRemark(),
                        settings.api().success().equals()))
                .containsOnly(typed.replace("'", ""));
    }

    @Test
    void aNameWithoutAValueKeepsItsDefault() throws IOException {
        assertThat(read("""
                spring.kafka.bootstrap-servers:
                custsync:
                  admin-token:
                  runs: {sweep-interval: , max-calls-per-day: ~}
                  source: {extra: [], where: null}
                  api: {headers: {}, token: , success: , results: ""}
                """)).isEqualTo(read(""));
    }

    @Test
    void theEnvironmentOverridesTheFileAndFillsItsPlaceholders() throws IOException {
        ConfigurableEnvironment environment =
                load("custsync.api: {batch-size: 5, password: '${THE_KEY}'}".getBytes(UTF_8));
        environment
                .getPropertySources()
                .replace(
                        "systemEnvironment",
                        new SystemEnvironmentPropertySource(
                                "systemEnvironment", Map.of("CUSTSYNC_API_BATCHSIZE", "7", "THE_KEY", "007")));

        ApiSettings api = SettingsReader.read(environment).api();

        assertThat(api.batchSize()).isEqualTo(7);
        assertThat(api.password()).isEqualTo("007");
    }

    @Test
    void aLaterDocumentOverridesAnEarlierOne() throws IOException {
        assertThat(read("custsync.name: first\n---\ncustsync.name: second\n").name())
                .isEqualTo("second");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '!', quoteCharacter = '`', textBlock = """
            custsync.api.batchsise: 5                        ! is not a setting. Did you mean
            custsync.batch-size: 5                           ! custsync.api.batch-size
            source: {where: id > 5}                          ! custsync.source.where
            custsync.api.batch-size: ten                     ! whole number
            custsync.api.batch-size: 0                       ! between 1 and 5000
            custsync.api.timeout: 30                         ! such as 500ms
            custsync.api.max-reply-size: 8                   ! such as 512KB
            custsync.api.max-rate: 50                        ! such as 50/s
            custsync.api.match: index                        ! [id, position, key]
            custsync.api.results: $.data.items               ! /data/items
            custsync.api.success: {equals: 0}                ! custsync.api.success.at
            custsync.api.success: 0                          ! custsync.api.success
            custsync.api.missing: {at: /a, equals: null}     ! equals has no value
            custsync.api.token: s3cret                       ! custsync.api.token
            custsync.api.token: {at: /t}                     ! custsync.api.token.url
            custsync.api.body: {"ids": "s3cret"}             ! single quotes
            custsync.api.body-item: {id}                     ! single quotes
            custsync.api.headers: {X-Token: {token}}         ! single quotes
            custsync.api.separator: |                        ! custsync.api.separator
            custsync.api.password: ${NOT_SET_ANYWHERE}       ! NOT_SET_ANYWHERE
            custsync.target.columns: {city: }                ! has no value
            custsync.target.columns: {cust_id: /id}          ! fills by itself
            custsync.source.statuses: {done: 2}              ! three different values
            custsync: {name: a, name: b}                     ! duplicate key
            custsync: {api: {password: "s3cret}}             ! not valid YAML near line 1
            custsync.api.password: *s3cret                   ! in quotes
            custsync：s3cret                                  ! ASCII colon
            spring.config.activate.on-profile: prod          ! has no effect
            """)
    void aMistakeIsRefusedWithItsFixAndNoSecret(String file, String message) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cret");
    }

    private Settings read(String file) throws IOException {
        return SettingsReader.read(load(file.getBytes(UTF_8)));
    }

    private ConfigurableEnvironment load(byte[] file) throws IOException {
        return SettingsFile.load(Files.write(folder.resolve("custsync.yml"), file));
    }
}
