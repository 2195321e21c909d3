package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Programs;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, used through keys and clicks. */
final class Browser implements AutoCloseable {
    private final ChromeDriverService service;
    private final RemoteWebDriver driver;

    Browser(Path downloads) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Installed.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1360,1000",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (Programs.runningAsRoot()) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Installed.program("chromedriver").toFile())
                .build();
        service.start();
        driver = new RemoteWebDriver(service.getUrl(), options, false);
    }

    void open(Object address) {
        driver.get("about:blank");
        driver.get(address.toString());
    }

    String text(String selector) {
        return driver.findElement(By.cssSelector(selector)).getText();
    }

    List<String> texts(String selector) {
        return elements(selector).stream().map(WebElement::getText).toList();
    }

    List<WebElement> elements(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Clicks the first match that contains the text. */
    void click(String selector, String text) {
        WebElement target = elements(selector).stream()
                .filter(element -> element.getText().contains(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError(text + " is not among " + texts(selector)));
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", target);
        target.click();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    String focused() {
        return driver.switchTo().activeElement().getText();
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** A script error or a breach of the page's policy is a message on the console. */
    void assertConsoleIsEmpty() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    /** Kept under {@code target/screenshots}, for a person to look at. */
    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Project.target().resolve("screenshots"));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        driver.quit();
        service.stop();
    }
}
