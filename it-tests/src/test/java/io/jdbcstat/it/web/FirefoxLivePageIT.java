package io.jdbcstat.it.web;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;

/** The same checks in a second engine. */
@Tag("wide")
class FirefoxLivePageIT extends LivePageIT {
    @Override
    Browser startBrowser(Path folder) throws IOException {
        return Browser.firefox(folder);
    }
}
