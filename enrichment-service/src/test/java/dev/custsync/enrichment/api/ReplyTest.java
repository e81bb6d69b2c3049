package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.api.Answer;
import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.CustomerApi;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplyTest extends ClientFixture {

    @Test
    void itemsAreMatchedByIdWhateverTheirOrderAndCompany() throws Exception {
        server.answers(200, json("""
                [{'custId':'b','v':'B'}, {'custId':'stranger','v':'S'}, null,
                 {'custId':'a','v':'A'}, {'custId':'a','v':'A'}, {'custId':'A','v':'capital'}]"""));

        assertThat(outcomes(client(), "/v", "a", "A", "b", "c"))
                .isEqualTo(Map.of("a", "A", "A", "capital", "b", "B", "c", "missing"));
    }

    @Test
    void numbersKeepEveryDigit() throws Exception {
        String item = json("{'custId':9007199254740993123,'sum':12345678901234567890.10}");
        server.answers(200, "[" + item + "]");

        Map<String, Answer> answers = client().ask(customers("9007199254740993123", "9007199254740993124"));

        assertThat(answers).containsOnlyKeys("9007199254740993123");
        assertThat(((Answer.Found) answers.get("9007199254740993123")).item()).hasToString(item);
    }

    @Test
    void anItemThatMayBeSomeonesIsNeitherStoredNorCalledAMiss() throws Exception {
        server.answers(200, json("[{'custId':7},{'custId':'AB'},{'custId':'x'}]"));
        assertThat(outcomes(client(), "/custId", "007", "ab", "x", "y"))
                .isEqualTo(Map.of("007", "SUSPECT", "ab", "SUSPECT", "x", "x", "y", "missing"));

        server.answers(200, json("[{'custId':'x'},{'error':'shard down'}]"));
        assertThat(outcomes(client(), "/custId", "x", "y")).isEqualTo(Map.of("x", "x", "y", "SUSPECT"));
    }

    @Test
    void anObjectKeyedByIdIsRead() throws Exception {
        server.answers(200, json("{'data':{'a/b':{'v':'1'},'c':null,'stranger':{'v':'2'}}}"));

        assertThat(outcomes(client("match=key", "results=/data"), "/v", "a/b", "c", "d"))
                .isEqualTo(Map.of("a/b", "1", "c", "missing", "d", "missing"));
    }

    @Test
    void anApiOfOneIdPerCallMaySendTheBareItem() throws Exception {
        server.answers(200, json("{'custId':'a','v':'A'}"));

        assertThat(outcomes(client("url=BASE/c/{id}", "batch-size=1"), "/v", "a"))
                .isEqualTo(Map.of("a", "A"));
    }

    @Test
    void anItemsOwnErrorStatusIsNoMissEvenWithOneConditionSet() throws Exception {
        server.answers(200, json("[{'s':200},{'s':404},{'s':429},{'s':403},{'s':500}]"));
        Map<String, String> expected =
                Map.of("a", "200", "b", "missing", "c", "THROTTLED", "d", "UNAVAILABLE", "e", "SUSPECT");

        for (CustomerApi api : new CustomerApi[] {
            client("match=position", "found.at=/s", "found.equals=200"),
            client("match=position", "missing.at=/s", "missing.equals=404")
        }) {
            assertThat(outcomes(api, "/s", "a", "b", "c", "d", "e")).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            match=id                            | <html>private</html>                  | other than JSON
            match=id                            | ``                                    | no content
            match=id                            | {'error':'private'}                   | custsync.api.results
            match=id                            | null                                  | custsync.api.results
            match=id                            | [{'custId':'private'}                 | other than JSON
            match=id                            | [] private                            | other than JSON
            match=id                            | [{'id':'private'}]                    | custsync.api.id
            results=/data                       | {'items':[{'custId':'private'}]}      | custsync.api.results
            match=key                           | {'error':'private'}                   | keyed by the ids
            match=position                      | [{'v':'private'}]                     | one item per id
            match=position                      | [{},{},{}]                            | one item per id
            success.at=/code;success.equals=0   | {'code':4001,'msg':'private'}         | 4001 at /code
            success.at=/code;success.equals=0   | {'code':'private'}                    | another value at /code
            success.at=/code;success.equals=0   | []                                    | nothing at /code
            success.at=/code;success.equals=000 | {'code':'0'}                          | custsync.api.success
            """)
    void anUnusableReplyUnder200IsAFailedCallThatNamesTheCause(String settings, String reply, String reason) {
        server.answers(200, json(reply));

        CallFailedException failure = failure(client(settings.split(";", -1)), "private", "other");

        assertThat(failure.kind()).isEqualTo(SUSPECT);
        assertThat(failure.reason()).contains(reason).doesNotContain("private");
    }

    @ParameterizedTest
    @CsvSource({
        "400,SUSPECT",
        "401,UNAVAILABLE",
        "402,UNAVAILABLE",
        "403,UNAVAILABLE",
        "404,SUSPECT",
        "407,UNAVAILABLE",
        "429,THROTTLED",
        "500,SUSPECT",
        "503,SUSPECT"
    })
    void aStatusDecidesWhoMayBeAtFault(int status, CallFailedException.Kind kind) {
        server.answers(status, "[]");

        CallFailedException failure = failure(client(), "a");

        assertThat(failure.kind()).isEqualTo(kind);
        assertThat(failure.reason()).startsWith("the API has answered " + status);
        assertThat(server.calls).hasSize(1);
    }

    @Test
    void retryAfterIsReadAsSecondsOrADate() {
        CustomerApi api = client();
        String inAnHour = DateTimeFormatter.RFC_1123_DATE_TIME.format(
                ZonedDateTime.now(ZoneOffset.UTC).plusHours(1));

        assertThat(waitFor(api, 503, "7")).isEqualTo(Duration.ofSeconds(7));
        assertThat(waitFor(api, 429, "0.5")).isEqualTo(Duration.ofMillis(500));
        assertThat(waitFor(api, 429, inAnHour)).isBetween(Duration.ofMinutes(55), Duration.ofHours(1));
        assertThat(waitFor(api, 429, "Sun, 06 Nov 1994 08:49:37 GMT")).isZero();
        assertThat(waitFor(api, 429, "soon")).isZero();
        assertThat(waitFor(api, 429, "9".repeat(30))).isEqualTo(Duration.ofDays(1));
    }

    private Duration waitFor(CustomerApi api, int status, String retryAfter) {
        server.answers(call -> call.with("Retry-After", retryAfter).reply(status, ""));
        CallFailedException failure = failure(api, "a");
        assertThat(failure.kind()).isEqualTo(CallFailedException.Kind.THROTTLED);
        return failure.retryAfter();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTF-8    | true  | application/json
            UTF-8    | true  | application/json;charset=utf8
            GBK      | false | application/json; charset=GBK
            GB18030  | false | text/plain; Charset="gb18030"
            UTF-16LE | true  | application/json
            UTF-16   | false | application/json; charset=utf-16
            """)
    void aDeclaredCharacterSetOrAByteOrderMarkChangesNothing(Charset charset, boolean mark, String type)
            throws Exception {
        byte[] reply = json((mark ? "\uFEFF" : "") + "[\r\n{'custId':'张','v':'北京'}\r\n]\r\n")
                .getBytes(charset);
        server.answers(call -> call.with("Content-Type", type).reply(200, reply));

        assertThat(outcomes(client(), "/v", "张")).isEqualTo(Map.of("张", "北京"));
    }

    @Test
    void textThatIsNotInItsCharacterSetIsNeverGarbled() {
        String reply = json("[{'custId':'a','v':'北京市'}]");
        server.answers(call -> call.reply(200, reply.getBytes(Charset.forName("GBK"))));
        assertThat(failure(client(), "a").reason()).contains("JSON in UTF-8");

        server.answers(call ->
                call.with("Content-Type", "application/json; charset=us-ascii").reply(200, reply.getBytes(UTF_8)));
        assertThat(failure(client(), "a").reason()).contains("JSON in US-ASCII");
    }

    @Test
    void aReplyPastTheLimitsOfNestingOrPartsIsRefused() {
        server.answers(200, "[".repeat(101) + "]".repeat(101));
        assertThat(failure(client(), "a").reason()).contains("deeper than 100");

        server.answers(200, "[" + "{},".repeat(600_000) + "{}]");
        assertThat(failure(client(), "a").reason()).contains("more than 524288 parts");
    }
}
