package dev.custsync.enrichment.api;

import static dev.custsync.model.api.CallFailedException.Kind.SUSPECT;
import static dev.custsync.model.api.CallFailedException.Kind.UNAVAILABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.model.api.CallFailedException;
import dev.custsync.model.api.CustomerApi;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenTest extends ClientFixture {

    private final AtomicInteger fetches = new AtomicInteger();
    private volatile int oldestValid = 1;
    private volatile int tokenStatus = 200;
    private volatile int refusalStatus = 401;
    private CustomerApi api;

    @BeforeEach
    void serve() {
        server.answers(call -> {
            if (call.uri().getPath().equals("/token")) {
                call.reply(
                        tokenStatus, json("{'access_token':'" + fetches.incrementAndGet() + "','expires_in':'7200'}"));
            } else if (Integer.parseInt(call.header("X-Token")) < oldestValid
                    || call.query("ids").contains("bad")) {
                call.reply(refusalStatus, json("{'code':42001}"));
            } else {
                call.reply(200, json("{'code':0,'items':[]}"));
            }
        });
        api = client(
                "token.url=BASE/token",
                "headers.X-Token={token}",
                "results=/items",
                "success.at=/code",
                "success.equals=0");
    }

    @Test
    void manyCallersShareOneFetchAndOneRenewal() throws Exception {
        assertThat(askFromManyThreads()).isEqualTo(32);
        assertThat(fetches).hasValue(1);

        oldestValid = 2;
        askFromManyThreads();

        assertThat(askFromManyThreads()).isEqualTo(32);
        assertThat(fetches).hasValue(2);
    }

    @Test
    void aTokenIsRenewedShortlyBeforeItExpires() throws Exception {
        api.ask(customers("a"));
        pass(Duration.ofMinutes(118));
        api.ask(customers("a"));
        assertThat(fetches).hasValue(1);

        pass(Duration.ofSeconds(70));
        api.ask(customers("a"));

        assertThat(server.last().header("X-Token")).isEqualTo("2");
    }

    @Test
    void theOldTokenServesWhileAnEarlyRenewalFails() throws Exception {
        api.ask(customers("a"));
        tokenStatus = 500;
        pass(Duration.ofSeconds(7_170));
        assertThat(succeeds("a")).isTrue();

        pass(Duration.ofSeconds(31));

        assertThat(failure(api, "a").kind()).isEqualTo(UNAVAILABLE);
    }

    @ParameterizedTest
    @CsvSource({"400", "403", "200"})
    void aTokenThatIsRefusedWithoutA401IsRenewedToo(int status) throws Exception {
        api.ask(customers("a"));
        refusalStatus = status;
        oldestValid = 2;

        assertThat(askEvery(Duration.ofMillis(250), 8, "a")).isEqualTo(3);
        assertThat(fetches).hasValue(2);
    }

    @Test
    void aBadIdAmongGoodOnesCostsNoTokenAndStaysSuspect() throws Exception {
        refusalStatus = 200;
        for (int i = 0; i < 20; i++) {
            api.ask(customers("a"));
            pass(Duration.ofSeconds(5));
            assertThat(failure(api, "bad").kind()).isEqualTo(SUSPECT);
            assertThat(failure(api, "bad").kind()).isEqualTo(SUSPECT);
        }
        assertThat(fetches).hasValue(1);
    }

    @ParameterizedTest
    @CsvSource({"401", "400", "200"})
    void tenMinutesOfRefusalsCostFewTokensAndEndByThemselves(int status) throws Exception {
        refusalStatus = status;
        oldestValid = Integer.MAX_VALUE;

        assertThat(askEvery(Duration.ofSeconds(2), 300, "a")).isZero();
        assertThat(fetches.get()).isBetween(5, 16);

        oldestValid = 1;
        assertThat(succeeds("a")).isTrue();
    }

    @Test
    void aTokenServiceThatRefusesIsAskedSeldomAndBlamesNobody() throws Exception {
        tokenStatus = 400;
        CallFailedException failure = failure(api, "a");
        assertThat(failure.kind()).isEqualTo(UNAVAILABLE);
        assertThat(failure.reason()).contains("custsync.api.token", "400");

        assertThat(askEvery(Duration.ofMillis(100), 600, "a")).isZero();
        assertThat(fetches.get()).isLessThan(10);

        tokenStatus = 200;
        pass(Duration.ofSeconds(15));
        assertThat(succeeds("a")).isTrue();
    }

    @Test
    void aWrongTokenPointerIsNamed() {
        assertThat(failure(client("token.url=BASE/token", "token.at=/token", "headers.X-Token={token}"), "a")
                        .reason())
                .contains("custsync.api.token.at");
    }

    private void pass(Duration time) {
        nanos.addAndGet(time.toNanos());
    }

    private boolean succeeds(String id) throws Exception {
        try {
            api.ask(customers(id));
            return true;
        } catch (CallFailedException e) {
            return false;
        }
    }

    private int askEvery(Duration interval, int times, String id) throws Exception {
        int successes = 0;
        for (int i = 0; i < times; i++) {
            successes += succeeds(id) ? 1 : 0;
            pass(interval);
        }
        return successes;
    }

    private int askFromManyThreads() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(32);
        Callable<Boolean> call = () -> succeeds("a");
        int successes = 0;
        for (Future<Boolean> success : threads.invokeAll(Collections.nCopies(32, call))) {
            successes += success.get() ? 1 : 0;
        }
        threads.shutdown();
        return successes;
    }
}
