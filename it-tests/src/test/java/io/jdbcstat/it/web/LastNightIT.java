package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.awaitility.Awaitility.await;

import io.jdbcstat.fixture.Wait;
import io.jdbcstat.it.cli.Cli;
import io.jdbcstat.it.entry.Http;
import io.jdbcstat.it.harness.Dump;
import io.jdbcstat.it.harness.Entry;
import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Installed;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.testbed.Database;
import io.jdbcstat.testbed.Ports;
import io.jdbcstat.testbed.SpringBootJar;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.interactions.PointerInput;

/** A lock stall in the Spring Boot application on PostgreSQL, looked into after that JVM was killed. */
@Tag("wide")
class LastNightIT {
    private static final int STALL_MS = 15_000;
    private static final int WAITERS = 4;
    private static final String RENEWAL = "POST /members/{member}/renewals";
    private static final String LETTER = "POST /members/{member}/letters";

    @TempDir
    Path folder;

    private final int port = Ports.free();
    private final int listener = Ports.free();
    private final Http http = new Http(port);

    @Test
    void theNextJvmTellsWhatFilledTheStallAndWhoHeldWhat() throws Exception {
        Database database = Installed.postgres();
        SpringBootJar.build();
        Instant started = Instant.now();
        Instant stalled;
        double waitedMs;
        try (Running night = start(database)) {
            http.send(200, "POST /members/ada/renewals");
            http.send(200, "POST /members/ada/letters?mailMs=0");
            // So that the stall has a minute of its own.
            awaitNextMinute();
            stalled = Instant.now();
            waitedMs = stall();
            awaitNextMinute();
            night.kill();
        }
        Instant minute = stalled.truncatedTo(ChronoUnit.MINUTES);
        String from = minute.toString();
        String to = minute.plusSeconds(60).toString();

        try (Running morning = start(database);
                Browser browser = Browser.chromium(folder)) {
            for (Object source : List.of(morning.pid(), "http://localhost:" + listener, folder.resolve("history"))) {
                Entry costliest = Dump.parse(
                                Cli.CURRENT.output("dump", source, "--from", from, "--to", to, "--format", "json"))
                        .rows()
                        .get(0);
                assertThat(costliest.query()).contains("set reminders = ?");
                assertThat(costliest.text("call_site")).contains("LetterController.renew");
                assertThat(costliest.number("total_exec_time")).isCloseTo(waitedMs, withinPercentage(5));
                assertThat(Cli.CURRENT.output("incidents", source, "--from", from, "--to", to))
                        .contains(RENEWAL, LETTER, "reminders + ?", "LetterController.write");
            }

            browser.open("http://localhost:" + listener + "/");
            // The chart runs from the first JVM's start until now.
            double length = (double) Duration.between(started, Instant.now()).toSeconds();
            double start = (double) Duration.between(started, minute).toSeconds();
            browser.drag(PointerInput.Kind.MOUSE, ".plot", (start + 15) / length, (start + 45) / length);

            await().atMost(Duration.ofMinutes(1))
                    .pollInSameThread()
                    .ignoreExceptions()
                    .untilAsserted(() ->
                            assertThat(browser.text("#statements tbody tr")).contains("set reminders = ?"));
            assertThat(browser.text("#endpoints tbody tr")).contains(RENEWAL);
            assertThat(browser.text("#incidents")).contains(LETTER, "reminders + ?", "LetterController");
            browser.screenshot("lastNight");
            assertThat(browser.takeConsole()).isEmpty();
        }
    }

    private Running start(Database database) {
        Running library = Fork.java(
                        "-jar",
                        SpringBootJar.build(),
                        "--spring.profiles.active=open",
                        "--spring.datasource.url=" + database.url(),
                        "--server.port=" + port)
                .flags("-XX:TieredStopAtLevel=1")
                .agentExactly("history=" + folder.resolve("history") + ",http=" + listener)
                .start();
        library.awaitLine("ready on port");
        return library;
    }

    private static void awaitNextMinute() {
        Wait.millis(65_000 - System.currentTimeMillis() % 60_000);
    }

    /** Returns how long the renewals took together. */
    private double stall() throws Exception {
        ExecutorService clients = Executors.newCachedThreadPool();
        try {
            Future<String> letter =
                    clients.submit(() -> http.send(200, "POST /members/ada/letters?mailMs=" + STALL_MS));
            Wait.millis(2000);
            Callable<Double> renewal = () -> {
                long start = System.nanoTime();
                http.send(200, "POST /members/ada/renewals");
                return (System.nanoTime() - start) / 1e6;
            };
            double waitedMs = 0;
            for (Future<Double> waited : clients.invokeAll(Collections.nCopies(WAITERS, renewal))) {
                waitedMs += waited.get();
            }
            letter.get();
            return waitedMs;
        } finally {
            clients.shutdown();
        }
    }
}
