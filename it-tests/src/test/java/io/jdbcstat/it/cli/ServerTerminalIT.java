package io.jdbcstat.it.cli;

import static io.jdbcstat.it.cli.Cli.CURRENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.it.server.Release;
import io.jdbcstat.testbed.Database;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code top --server} on a running application. */
@Tag("wide")
class ServerTerminalIT {
    private static final String LOOKUP = "select name from customers where id = 1";

    /** Runs the statement once for each line of its input. */
    public static final class Shop {
        private Shop() {}

        public static void main(String[] arguments) throws Exception {
            try (Connection connection = DriverManager.getConnection(arguments[0]);
                    Statement statement = connection.createStatement()) {
                do {
                    statement.execute(LOOKUP);
                    System.out.println("ran");
                } while (System.in.read() >= 0);
            }
        }
    }

    private final Database shop = Release.DEBIAN.newShop();

    @Test
    void topComparesTheSameIntervalAndNotTheTotals() {
        shop.execute(Collections.nCopies(5000, LOOKUP).toArray(String[]::new));
        try (Running application = start();
                Running top = Release.cli(shop, "top", application.pid(), "--interval", "300ms", "--width", 160)
                        .start()) {
            await().atMost(Duration.ofMinutes(2))
                    .pollInterval(Duration.ofMillis(500))
                    .untilAsserted(() -> {
                        application.send("");
                        // Our share of the server's totals stays under 5%.
                        assertThat(top.stdout())
                                .containsPattern("s +100% .*select name")
                                .contains("over the same");
                    });
        }
    }

    @Test
    void thePasswordIsAskedForUnseenBeforeTheFullScreen(@TempDir Path folder) {
        try (Running application = start();
                Tmux tmux = new Tmux(folder)) {
            tmux.type(CURRENT.fork("top", application.pid(), "--server", Release.monitorUrl(shop)));
            tmux.awaitScreen("Password:");
            tmux.press(Database.PASSWORD, "Enter");
            tmux.awaitScreen("Statements by");
            // The application is idle by now, so only a longer period has a table.
            tmux.press("w", "w", "w", "w");
            tmux.awaitScreen("server +gap");
            tmux.press("q");

            assertThat(tmux.awaitScreen("status 0")).doesNotContain(Database.PASSWORD);
        }
    }

    private Running start() {
        Running application = Fork.of(Shop.class, shop.url())
                .libraries("postgresql")
                .agent("sample_rate=1")
                .start();
        application.awaitLine("ran");
        return application;
    }
}
