package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Tests that share one browser. Each leaves a screenshot, and must leave the console empty. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class PageTests {
    Path folder;
    Browser browser;

    Browser startBrowser(Path downloads) throws IOException {
        return Browser.chromium(downloads);
    }

    /** A script error or a breach of the page's policy is a message on the console. */
    void checkConsole() throws IOException {
        assertThat(browser.takeConsole()).isEmpty();
    }

    @BeforeAll
    void openBrowser(@TempDir Path temporary) throws IOException {
        folder = temporary;
        browser = startBrowser(folder);
    }

    @AfterAll
    void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void thePageRanCleanly(TestInfo test) throws IOException {
        browser.screenshot(test.getTestMethod().orElseThrow().getName());
        checkConsole();
    }
}
