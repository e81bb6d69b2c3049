package dev.custsync.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.model.api.Customer;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MessagesTest {

    @Test
    void messagesOfFormatOneKeepTheirMeaning() throws Exception {
        assertThat(read("""
                        {"v":1,"at":7,"run":3,"rows":[{"key":18446744073709551615,"id":"客1","extra":{"a":"b"}}],\
                        "witnesses":[{"id":"W"}]}""", Request.class))
                .isEqualTo(new Request(
                        7,
                        3,
                        List.of(new Row(new BigInteger("18446744073709551615"), "客1", Map.of("a", "b"))),
                        List.of(new Customer("W"))));
        assertThat(read("""
                        {"v":1,"key":-1,"at":7,"kind":"FAILED","reason":"why"}""", Miss.class)).isEqualTo(new Miss(BigInteger.valueOf(-1), null, 7, Miss.Kind.FAILED, "why"));
        assertThat(read("""
                        {"v":1,"paused":true,"rate":"5/m","runsHeld":false,"cancelledRuns":[4],"settledBefore":9}""", Control.class))
                .isEqualTo(new Control(1, true, null, new Rate(5, 'm'), false, Set.of(4L), 9));
    }

    @Test
    void anItemKeepsItsNumbersAndNullsAsTheApiWroteThem() throws Exception {
        String detail = """
                {"v":1,"key":1,"id":"C1","at":7,"item":{"a":1.10,"b":0.12345678901234567890123,"c":9223372036854775808,"d":null}}""";

        assertThat(Messages.write(read(detail, Detail.class)))
                .asString(StandardCharsets.UTF_8)
                .isEqualTo(detail);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "null",
                "secret",
                "{}",
                "[]",
                "{\"v\":1,\"at\":1,\"run\":0,\"rows\":[{\"key\":1}],\"witnesses\":[]}",
                "{\"v\":1,\"at\":1,\"run\":0,\"rows\":[null],\"witnesses\":[]}",
                "{\"v\":2,\"at\":1,\"run\":0,\"rows\":[],\"witnesses\":[]}"
            })
    void anythingElseIsUnreadableAndIsNotQuoted(String text) {
        assertThatThrownBy(() -> read(text, Request.class))
                .isInstanceOf(Messages.UnreadableException.class)
                .hasMessageNotContaining("secret");
    }

    @Property(seed = "1", tries = 200)
    void finishedOffsetsFitACommitAndComeBackWhole(
            @ForAll Set<@IntRange(min = 0, max = FinishedOffsets.MAX_SPAN - 1) Integer> offsets) {
        BitSet finished = new BitSet();
        offsets.forEach(finished::set);

        String metadata = FinishedOffsets.write(finished);

        assertThat(metadata).hasSizeLessThanOrEqualTo(4096);
        assertThat(FinishedOffsets.read(metadata)).isEqualTo(finished);
    }

    @Test
    void anotherToolsMetadataFinishesNothing() {
        assertThat(FinishedOffsets.read("reset by hand").isEmpty()).isTrue();
        assertThat(FinishedOffsets.read("1:not base 64!").isEmpty()).isTrue();
    }

    @Test
    void aRateNeedsCallsAndAUnit() {
        assertThat(Rate.parse("50/s").perSecond()).isEqualTo(50);
        assertThat(Rate.parse(" 120 / Min ").perSecond()).isEqualTo(2);
        for (String wrong : List.of("50", "0/s", "1.5/s", "5/ms")) {
            assertThatThrownBy(() -> Rate.parse(wrong)).hasMessageContaining("50/s");
        }
    }

    private static <M extends Message> M read(String json, Class<M> type) throws Messages.UnreadableException {
        return Messages.read(json.getBytes(StandardCharsets.UTF_8), type);
    }
}
