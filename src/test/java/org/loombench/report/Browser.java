package org.loombench.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.loombench.result.Json;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Headless Chromium, from the PATH or the variables CHROMIUM and CHROMEDRIVER. Nothing is downloaded. */
final class Browser implements AutoCloseable {
    final ChromeDriver driver;

    Browser(Path downloads) {
        Optional<File> browser = find("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = find("CHROMEDRIVER", "chromedriver");
        String remedy = "Install chromium and chromedriver, or name them in CHROMIUM and CHROMEDRIVER.";
        boolean installed = browser.isPresent() && chromedriver.isPresent();
        assertThat(installed || System.getenv("CI") == null).as(remedy).isTrue();
        assumeTrue(installed, remedy);

        ChromeOptions options = new ChromeOptions().setBinary(browser.get());
        options.addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--window-size=1200,900");
        if ("root".equals(System.getProperty("user.name"))) {
            options.addArguments("--no-sandbox");
        }
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.ALL);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(chromedriver.get())
                        .withTimeout(Duration.ofMinutes(1))
                        .build(),
                options);
    }

    /** Opens a page, and asserts that it logged nothing and asked for nothing but itself. */
    void open(Path page) {
        driver.get("about:blank");
        log(LogType.PERFORMANCE);
        driver.get(page.toUri().toString());
        assertThat(log(LogType.BROWSER)).isEmpty();
        assertThat(log(LogType.PERFORMANCE).stream()
                        .map(entry -> Json.MAPPER.readTree(entry).path("message"))
                        .filter(message -> message.path("method").asString().equals("Network.requestWillBeSent"))
                        .map(message -> message.at("/params/request/url").asString())
                        .filter(url -> !url.startsWith("data:")))
                .containsExactly(page.toUri().toString());
    }

    List<String> log(String type) {
        return driver.manage().logs().get(type).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    private static Optional<File> find(String variable, String... names) {
        Stream<File> onPath = Arrays.stream(
                        System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(folder -> Arrays.stream(names)
                        .flatMap(name -> Stream.of(new File(folder, name), new File(folder, name + ".exe"))));
        return Stream.concat(Stream.ofNullable(System.getenv(variable)).map(File::new), onPath)
                .filter(File::canExecute)
                .findFirst();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
