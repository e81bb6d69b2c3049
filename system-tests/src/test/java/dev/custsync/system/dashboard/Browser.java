package dev.custsync.system.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.custsync.broker.Loopback;
import dev.custsync.sandbox.host.Installed;
import dev.custsync.system.harness.Patience;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.awaitility.core.ConditionFactory;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;
import tools.jackson.databind.json.JsonMapper;

/** Headless Chromium from PATH, showing one page. Elements are named by CSS selectors. */
final class Browser implements AutoCloseable {

    private final ChromeDriverService service;
    private final RemoteWebDriver driver;
    private final String origin;

    Browser(String origin, Path downloads) throws IOException {
        this.origin = origin;
        ChromeOptions options = new ChromeOptions()
                .setBinary(program("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE " + Loopback.HOST,
                        "--window-size=1280,1400")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(program("chromedriver"))
                .usingAnyFreePort()
                .build();
        service.start();
        try {
            boolean tracing = false;
            driver = new RemoteWebDriver(service.getUrl(), options, tracing);
        } catch (RuntimeException e) {
            service.stop();
            throw e;
        }
    }

    private static File program(String... names) {
        return Installed.onPath(names)
                .orElseThrow(() -> new IllegalStateException("The browser tests need " + names[0] + " on PATH."))
                .toFile();
    }

    void load() {
        driver.get(origin + "/");
    }

    /** Waits until the element's visible text passes the check. */
    void awaitText(String selector, Consumer<AbstractStringAssert<?>> check) {
        patiently()
                .untilAsserted(
                        () -> check.accept(assertThat(find(selector).getText()).as(selector)));
    }

    void awaitText(String selector, String... parts) {
        awaitText(selector, text -> text.contains(parts));
    }

    void click(String selector) {
        usable(selector).click();
    }

    /** Replaces what a field holds. */
    void type(String selector, CharSequence... keys) {
        WebElement field = usable(selector);
        field.clear();
        field.sendKeys(keys);
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    int count(String selector) {
        return driver.findElements(By.cssSelector(selector)).size();
    }

    void narrowTo(int width) {
        driver.manage().window().setSize(new Dimension(width, 800));
        Patience.await()
                .untilAsserted(() ->
                        assertThat(driver.executeScript("return innerWidth")).isEqualTo((long) width));
    }

    boolean fitsItsWidth() {
        return Boolean.TRUE.equals(driver.executeScript(
                "return document.documentElement.scrollWidth <= document.documentElement.clientWidth"));
    }

    /** The console's warnings and errors since the last call. Breaches of the content policy are among them. */
    List<String> complaints() {
        return log(LogType.BROWSER)
                .filter(entry -> entry.getLevel().intValue() >= Level.WARNING.intValue())
                .map(LogEntry::getMessage)
                .toList();
    }

    /** Fails unless the page has asked for something since the last call, and only from its own origin. */
    void assertAskedOnlyItsOrigin() {
        assertThat(log(LogType.PERFORMANCE)
                        .map(entry ->
                                JsonMapper.shared().readTree(entry.getMessage()).path("message"))
                        .filter(event -> event.path("method").asString().equals("Network.requestWillBeSent"))
                        .map(event -> event.at("/params/request/url").asString())
                        .filter(url -> !url.startsWith("data:") && !url.startsWith("chrome:")))
                .isNotEmpty()
                .allMatch(url -> url.startsWith(origin + "/"));
    }

    private Stream<LogEntry> log(String type) {
        return driver.manage().logs().get(type).getAll().stream();
    }

    private WebElement usable(String selector) {
        return patiently()
                .alias(selector)
                .until(() -> find(selector), found -> found.isDisplayed() && found.isEnabled());
    }

    private static ConditionFactory patiently() {
        return Patience.await()
                .ignoreExceptionsMatching(
                        e -> e instanceof NoSuchElementException || e instanceof StaleElementReferenceException);
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            service.stop();
        }
    }
}
