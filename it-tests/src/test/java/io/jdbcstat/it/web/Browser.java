package io.jdbcstat.it.web;

import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.Programs;
import io.jdbcstat.testbed.Project;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.openqa.selenium.By;
import org.openqa.selenium.Capabilities;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.net.PortProber;
import org.openqa.selenium.remote.RemoteWebDriver;

/** A headless browser, used through keys and clicks. */
abstract class Browser implements AutoCloseable {
    static final Dimension DESKTOP = new Dimension(1360, 1000);

    final RemoteWebDriver driver;
    private final Process server;

    private Browser(String driverProgram, Capabilities capabilities, Path log) throws IOException {
        int port = Ports.free();
        server = new ProcessBuilder(Installed.program(driverProgram).toString(), "--port=" + port)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            PortProber.waitForPortUp(port, 60, TimeUnit.SECONDS);
            driver = new RemoteWebDriver(URI.create("http://127.0.0.1:" + port).toURL(), capabilities, false);
        } catch (RuntimeException e) {
            server.destroy();
            throw e;
        }
        driver.manage().window().setSize(DESKTOP);
    }

    /** Downloads and the driver's log go to {@code folder}. */
    static Browser chromium(Path folder) throws IOException {
        ChromeOptions options = new ChromeOptions()
                .setBinary(Installed.program("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync")
                .setExperimentalOption("prefs", Map.of("download.default_directory", folder.toString()));
        if (Programs.runningAsRoot()) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability(ChromeOptions.LOGGING_PREFS, Map.of(LogType.BROWSER, "ALL"));
        return new Browser("chromedriver", options, folder.resolve("driver.log")) {
            @Override
            List<String> takeConsole() {
                return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                        .map(LogEntry::getMessage)
                        .toList();
            }
        };
    }

    /** Its driver turns updates and telemetry off, and prints the page's errors in its own log. */
    static Browser firefox(Path folder) throws IOException {
        Map<String, Object> options = Map.of(
                "binary", Installed.program("firefox-esr").toString(),
                "args", List.of("-headless"),
                "env", Map.of("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1"),
                "prefs",
                        Map.of(
                                "browser.download.folderList", 2,
                                "browser.download.dir", folder.toString(),
                                "browser.download.alwaysOpenPanel", false,
                                "services.settings.server", "data:,#remote-settings-dummy/v1",
                                "network.captive-portal-service.enabled", false,
                                "network.connectivity-service.enabled", false,
                                "dom.push.connection.enabled", false));
        Path log = folder.resolve("driver.log");
        return new Browser("geckodriver", new ImmutableCapabilities("moz:firefoxOptions", options), log) {
            private int taken;

            @Override
            List<String> takeConsole() throws IOException {
                List<String> errors = Files.readAllLines(log).stream()
                        .filter(line -> line.matches("JavaScript (error|warning): (file|http):.*"))
                        .skip(taken)
                        .toList();
                taken += errors.size();
                return errors;
            }
        };
    }

    /** The page's errors since the last call. */
    abstract List<String> takeConsole() throws IOException;

    void open(Object address) {
        driver.get("about:blank");
        driver.get(address.toString());
        awaitDrawing();
    }

    /** No window gets as narrow as a phone, so the page is put in a frame. The next {@link #open} leaves it. */
    void openAtWidth(Path page, int pixels) throws IOException {
        String frame =
                "<!doctype html><body style='margin:0'><iframe style='border:0' width=%d height=840 src='%s'></iframe>";
        open(Files.writeString(page.resolveSibling("framed.html"), frame.formatted(pixels, page.getFileName()))
                .toUri());
        driver.switchTo().frame(0);
        awaitDrawing();
    }

    String address() {
        return driver.getCurrentUrl();
    }

    void back() {
        driver.navigate().back();
    }

    String text(String selector) {
        return steadily(() -> words(driver.findElement(By.cssSelector(selector))));
    }

    List<String> texts(String selector) {
        return steadily(() -> elements(selector).stream().map(Browser::words).toList());
    }

    /** A served page may draw itself anew between finding an element and using it. */
    private static <T> T steadily(Supplier<T> use) {
        try {
            return use.get();
        } catch (StaleElementReferenceException redrawn) {
            return steadily(use);
        }
    }

    /** With each run of white space as one blank, since browsers differ in where they break lines. */
    private static String words(WebElement element) {
        return element.getText().replaceAll("\\s+", " ");
    }

    List<WebElement> elements(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Clicks the first match that contains the text. */
    void click(String selector, String text) {
        steadily(() -> {
            WebElement target = elements(selector).stream()
                    .filter(element -> words(element).contains(text))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(text + " is not among " + texts(selector)));
            driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", target);
            target.click();
            return target;
        });
        settle();
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        settle();
    }

    void pressWithShift(CharSequence... keys) {
        new Actions(driver).keyDown(Keys.SHIFT).sendKeys(keys).keyUp(Keys.SHIFT).perform();
        settle();
    }

    /** Across an element, between two shares of its width. */
    void drag(PointerInput.Kind pointer, String selector, double from, double to) {
        WebElement target = driver.findElement(By.cssSelector(selector));
        int width = target.getSize().getWidth();
        new Actions(driver)
                .setActivePointer(pointer, pointer.name())
                .moveToElement(target, (int) ((from - 0.5) * width), 0)
                .clickAndHold()
                .moveToElement(target, (int) ((to - 0.5) * width), 0)
                .release()
                .perform();
        settle();
    }

    /** Presses the mouse on an element, and lets go at the window's left edge. */
    void dragToTheEdge(String selector) {
        new Actions(driver)
                .clickAndHold(driver.findElement(By.cssSelector(selector)))
                .moveToLocation(5, 120)
                .release()
                .perform();
        settle();
    }

    /** The page hears of a new address, or of an opened fold, in a task of its own. */
    void settle() {
        driver.executeAsyncScript("requestAnimationFrame(() => setTimeout(arguments[0]))");
        awaitDrawing();
    }

    /** A report may first have to unpack its figures, or to ask its agent for them. */
    private void awaitDrawing() {
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .until(() -> evaluate(
                                "!document.getElementById('snapshot') || !!document.querySelector('main:not([aria-busy]) h1')")
                        .equals(true));
    }

    /** In the first row under {@code scope} that contains the text. */
    String cell(String scope, String rowText, String title) {
        String script = """
                const [scope, text, title] = arguments;
                const row = [...document.querySelectorAll(scope + " tbody tr")].find((row) => row.textContent.includes(text));
                return row.querySelector(`[data-title="${title}"]`).textContent""";
        return String.valueOf(driver.executeScript(script, scope, rowText, title));
    }

    /** The text of each cell and figure that is cut, or lies outside the window. */
    List<?> clipped(String scope) {
        String script = """
                return [...document.querySelector(arguments[0]).querySelectorAll("td, dd, li, h1, header button, nav, nav a, .scroll")]
                  .filter((node) => node.getBoundingClientRect().right > innerWidth
                    || (node.clientWidth > 0 && node.scrollWidth > node.clientWidth + 1))
                  .map((node) => node.textContent)""";
        return (List<?>) driver.executeScript(script, scope);
    }

    String focused() {
        return words(driver.switchTo().activeElement());
    }

    Object evaluate(String expression) {
        return driver.executeScript("return " + expression);
    }

    /** Kept under {@code target/screenshots}, for a person to look at. */
    void screenshot(String name) throws IOException {
        Path folder = Files.createDirectories(Project.target()
                .resolve("screenshots")
                .resolve(driver.getCapabilities().getBrowserName()));
        Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    @Override
    public void close() {
        try {
            driver.quit();
        } finally {
            server.destroy();
        }
    }
}
