package dev.custsync.system.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.sandbox.api.Behaviour;
import dev.custsync.sandbox.api.Outage;
import dev.custsync.sandbox.customers.SampleCustomer;
import dev.custsync.system.harness.InProcess;
import dev.custsync.system.harness.Installation;
import dev.custsync.system.harness.Patience;
import dev.custsync.system.harness.Replica;
import dev.custsync.system.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

@SystemTest
@Tag("browser")
class DashboardTest {

    private static final Behaviour SLOW = Behaviour.instant().latency(Duration.ofMillis(500));
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @Test
    void showsProgressAndWhyItWaitsAndPausesAndResumes(Installation it) throws IOException {
        it.customers(10_000).set("custsync.api.max-concurrency", 2);
        it.expect().witnesses();
        it.api().set(SLOW);
        InProcess product = it.start();
        Browser page = open(it, product);

        page.awaitText("#finished", text -> text.containsPattern("[1-9][\\d,]* of 10,000 rows"));
        page.awaitText("#eta", text -> text.containsPattern("\\d"));
        page.awaitText("#enrichment", "1 replica");
        assertThat(page.count(".chart canvas")).isEqualTo(2);

        page.click("#pause");
        page.awaitText("#waiting", "paused");
        page.awaitText("#enrichment", text -> text.containsPattern("In flight\\s0 of"));
        long calls = it.api().record().calls();
        Patience.holds(
                Duration.ofSeconds(2),
                () -> assertThat(it.api().record().calls()).isEqualTo(calls));

        it.api().set(Behaviour.instant().outage(Outage.status(401)));
        page.awaitText("#pause", "Resume");
        page.click("#pause");
        page.awaitText("#waiting", "401", "since");

        it.api().set(Behaviour.instant());
        page.awaitText("#percent", "100%");
        page.awaitText("#rows-done", "10,000");
        assertClean(page);

        product.stop();
        page.awaitText("#unreachable", "The producer cannot be reached");
        assertThat(page.find("#pause").isEnabled()).isFalse();
    }

    @Test
    void aBackfillShowsItsEstimateAndBuysNothingUntilConfirmed(Installation it) throws IOException {
        it.customers(1_000).set("custsync.existing-rows", "on-request");
        it.expect().pending("id > 200");
        Browser page = open(it, it.start());
        page.awaitText("#waiting", "held back");

        page.click("#open-backfill");
        assertThat(page.find("#backfill .start").isEnabled()).isFalse();
        page.type("#backfill [name=limit]", "500", Keys.ENTER);
        page.awaitText("#backfill .result", "Rows\n500", "API calls\n50");

        page.type("#backfill [name=limit]", "200");
        assertThat(page.find("#backfill .start").isEnabled())
                .as("starting after the estimate's request has changed")
                .isFalse();
        page.find("#backfill [name=limit]").sendKeys(Keys.ENTER, Keys.ENTER);
        page.awaitText("#backfill .result", "Rows\n200", "API calls\n20");
        Patience.holds(
                Duration.ofSeconds(2),
                () -> assertThat(it.api().record().calls()).isZero());

        page.click("#backfill .start");
        page.awaitText("#runs", text -> text.containsPattern("Backfill \\d+\\sFinished\\s.*at most 200 rows"));
        page.awaitText("#rows-done", "200");
        assertThat(it.api().record().calls()).isEqualTo(20);

        it.schema().execute("DELETE FROM cust_detail");
        page.click("#open-replay");
        page.click("#replay .primary");
        page.awaitText("#runs", text -> text.containsPattern("Replay \\d+\\sFinished"));
        assertThat(it.schema().count("SELECT COUNT(*) FROM cust_detail")).isEqualTo(200);
        assertThat(it.api().record().calls()).isEqualTo(20);
        assertClean(page);
    }

    @Test
    void limitsAndCancelsARun(Installation it) throws IOException {
        it.customers(20_000).set("custsync.api.max-concurrency", 4);
        it.expect().pending("TRUE");
        it.api().set(SLOW);
        Browser page = open(it, it.start());

        page.click("#open-limit");
        page.type("#limit [name=rate]", "fast", Keys.ENTER);
        page.awaitText("#limit .result", "/s");
        assertThat(page.complaints()).singleElement().asString().contains("/api/limit", "400");
        page.type("#limit [name=concurrency]", "2");
        page.type("#limit [name=rate]", "3/s", Keys.ENTER);
        page.awaitText("#enrichment", "2 in flight, 3/s");

        page.click("#open-cancel");
        page.click("#cancel .danger");
        page.awaitText("#runs", "Cancelled");
        page.awaitText("#waiting", "held back");
        assertClean(page);
    }

    @Test
    void failuresCanBeReadExportedAndRetriedAndMarkupStaysText(Installation it) throws IOException {
        it.customers(50).insert(MARKUP);
        it.expect().witnesses();
        it.api().set(Behaviour.instant().failingIds(List.of(MARKUP)));
        Path downloads = it.newFile("downloads");
        Browser page = open(it, it.start(), downloads);

        page.awaitText("#failures", "Failed", MARKUP);
        page.click("#export");
        Patience.await()
                .untilAsserted(() -> assertThat(downloads.resolve("failures.csv"))
                        .content(UTF_8)
                        .contains(MARKUP));

        it.kafka().send(List.of(new ProducerRecord<>(it.topics().live(), MARKUP.getBytes(UTF_8))));
        page.click("#dead-letters summary");
        page.awaitText("#letters", MARKUP);
        assertThat(page.count("main img")).isZero();

        it.api().set(Behaviour.instant());
        page.click("#open-retry");
        page.click("#retry button:not([type])");
        page.awaitText("#retry .result", "Rows\n1", "API calls\n1");
        page.click("#retry .start");
        page.awaitText("#failures", "No row is failed");

        String rename = "UPDATE cust_detail SET name = ? WHERE cust_id = ?";
        it.schema().execute(rename, "<b>王</b>&amp;", MARKUP);
        page.type("#customer-id", MARKUP, Keys.ENTER);
        page.awaitText("#customer", "Done", MARKUP, "<b>王</b>&amp;");
        assertThat(page.count("main img, main b")).isZero();
        it.schema().execute(rename, SampleCustomer.of(MARKUP).name(), MARKUP);

        page.narrowTo(375);
        Patience.await().until(page::fitsItsWidth);
        assertClean(page);
    }

    @Test
    void asksForTheTokenAndKeepsItForTheTab(Installation it) throws IOException {
        String token = UUID.randomUUID().toString();
        Browser page =
                open(it, it.customers(30).set("custsync.admin-token", token).start());

        page.type("#sign-in input", "another token", Keys.ENTER);
        page.awaitText("#sign-in", "refused");
        assertThat(page.find("#board").isDisplayed()).isFalse();

        page.type("#sign-in input", token, Keys.ENTER);
        page.awaitText("#finished", "30 of 30 rows");
        page.load();
        page.awaitText("#finished", "30 of 30 rows");
        assertThat(page.find("#sign-in").isDisplayed()).isFalse();
        assertThat(page.complaints()).allMatch(complaint -> complaint.contains("status of 401"));
        page.assertAskedOnlyItsOrigin();
    }

    private static Browser open(Installation it, Replica producer) throws IOException {
        return open(it, producer, it.newFile("downloads"));
    }

    private static Browser open(Installation it, Replica producer, Path downloads) throws IOException {
        Browser page = it.closing(new Browser(producer.url(), downloads));
        page.load();
        return page;
    }

    private static void assertClean(Browser page) {
        assertThat(page.complaints()).isEmpty();
        page.assertAskedOnlyItsOrigin();
    }
}
