package dev.custsync.enrichment.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.custsync.model.Messages;
import dev.custsync.model.api.Customer;
import dev.custsync.runtime.SetupException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RequestTest extends ClientFixture {

    private static final String[] AWKWARD = {
        "a&ids=b", "1+1", "say \"hi\"\\", " two  words ", "张三😀", "007", "50%", "#?/", "{ids}", "{token}$1", "a\r\nb"
    };

    @Test
    void awkwardIdsArriveExactlyInAQueryAndAreMatchedExactly() throws Exception {
        server.answers(call -> call.reply(
                200,
                Messages.JSON.writeValueAsString(
                        List.of(call.query("ids").get(0).split(",", -1)).stream()
                                .map(id -> Map.of("custId", id))
                                .toList())));

        assertThat(outcomes(client(), "/custId", AWKWARD))
                .allSatisfy((id, echoed) -> assertThat(echoed).isEqualTo(id));
    }

    @Test
    void awkwardIdsArriveExactlyAsARepeatedParameterAndInAForm() throws Exception {
        client("separator=&ids=").ask(customers(AWKWARD));
        assertThat(server.last().query("ids")).containsExactly(AWKWARD);

        client("url=BASE/c", "method=post", "body=v=2&ids={ids}").ask(customers(AWKWARD));
        assertThat(server.last().form("ids")).containsExactly(String.join(",", AWKWARD));
        assertThat(server.last().header("Content-Type")).isEqualTo("application/x-www-form-urlencoded");
    }

    @Test
    void awkwardIdsArriveExactlyInJson() throws Exception {
        client("url=BASE/c", "method=POST", json("body={'a':'{ids}','b':'<{joined}>','c':{ids},'q':'\\'{name}'}"))
                .ask(customers(AWKWARD));

        JsonNode body = server.last().json();
        assertThat(body.get("a").valueStream().map(JsonNode::stringValue)).containsExactly(AWKWARD);
        assertThat(body.get("b").stringValue()).isEqualTo("<" + String.join(",", AWKWARD) + ">");
        assertThat(body.get("c")).isEqualTo(body.get("a"));
        assertThat(body.get("q").stringValue()).isEqualTo("\"{name}");
        assertThat(server.last().header("Content-Type")).isEqualTo("application/json");
    }

    @Test
    void extraColumnsFillAnItemAndNullStaysNull() throws Exception {
        client(
                        "custsync.source.extra=邮箱",
                        "url=BASE/c",
                        "method=POST",
                        "body={ids}",
                        json("body-item={'n':{id},'mail':'{邮箱}'}"))
                .ask(List.of(new Customer("1", Map.of("邮箱", "\"},{\"")), new Customer("9223372036854775807")));

        assertThat(server.last().body())
                .isEqualTo(json("[{'n':1,'mail':'\\'},{\\''},{'n':9223372036854775807,'mail':null}]"));
    }

    @Test
    void anAddressAsPeopleTypeItIsEncodedOnce() throws Exception {
        client("url=BASE/客户/{id}?f=a|b&g=x%20y&h[]=1", "batch-size=1").ask(customers("a/b c"));

        assertThat(server.last().uri()).hasToString("/%E5%AE%A2%E6%88%B7/a%2Fb%20c?f=a%7Cb&g=x%20y&h%5B%5D=1");
    }

    @Test
    void aLongAddressIsSent() throws Exception {
        String[] ids = IntStream.range(0, 2_000).mapToObj(i -> "customer" + i).toArray(String[]::new);
        client("batch-size=2000").ask(customers(ids));

        assertThat(server.last().query("ids")).containsExactly(String.join(",", ids));
    }

    @Test
    void anIdIsRefusedOnlyWhereItCouldNotArriveAsItself() {
        Customer comma = new Customer("a,b");
        assertThat(client().objectionTo(comma)).contains("the customer id holds the separator ','");
        assertThat(client().objectionTo(new Customer("a;b"))).isEmpty();
        assertThat(client("separator=&ids=").objectionTo(new Customer("a&ids=b")))
                .isEmpty();
        assertThat(client("url=BASE/c", "method=POST", "body={ids}").objectionTo(comma))
                .isEmpty();
        assertThat(client("url=BASE/c", "method=POST", "body={ids}", "body-item={id}")
                        .objectionTo(new Customer("007")))
                .hasValueSatisfying(reason -> assertThat(reason).contains("not a number"));
        assertThat(client("url=BASE/c", "headers.X-Ids={ids}").objectionTo(new Customer("a\r\nX: y")))
                .isPresent();
        assertThat(client("url=BASE/c/{id}", "batch-size=1").objectionTo(new Customer("..")))
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            url=                                          | custsync.api.url is missing
            url=localhost/c?ids={ids}                     | not an http or https address
            url=http://me:s3cret@localhost/c?ids={ids}    | custsync.api.username
            url=http://{ids}.localhost/c                  | not an http or https address
            url=BASE/c                                    | names no customer
            url=BASE/c?ids={idz}                          | {idz}
            url=BASE/c/{id}                               | batch-size to 1
            body={"ids":"{ids}"}                          | method to POST
            method=POST;body={'k':'s3cret','ids':'{ids}'} | body is not valid JSON
            method=POST;body=<ids>{ids}</ids>             | neither JSON nor a form
            body-item={"mail":"{email}"}                  | custsync.source.extra
            headers.Authorization=Bearer {token}          | custsync.api.token
            headers.Authorization=s3cret密                 | headers.Authorization
            token.url=BASE/token                          | has no {token}
            method=FETCH                                  | method must be
            """)
    void settingsThatDescribeNoCallAreRefusedWithTheFix(String settings, String message) {
        assertThatThrownBy(() -> client(settings.split(";", -1)))
                .isInstanceOf(SetupException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("s3cret");
    }
}
