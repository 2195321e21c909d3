package io.jdbcstat.it.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.jdbcstat.it.harness.Fork;
import io.jdbcstat.it.harness.Running;
import io.jdbcstat.it.server.Release;
import io.jdbcstat.it.server.Sender;
import io.jdbcstat.testbed.Database;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What {@code --server} adds to the report's findings and chains, in a real browser. */
@Tag("wide")
class ServerReportIT extends PageTests {
    @Test
    void adviceStandsAmongTheFindingsAndUnderItsStatement() throws Exception {
        Database shop = Release.DEBIAN.newShop();
        Path snapshot = Sender.send(shop.url(), "postgresql", List.of("select id from orders where total = ? # 7.0"));
        String ddl = "CREATE INDEX CONCURRENTLY ON public.orders (total);";

        browser.open(report(shop, snapshot).toUri());
        assertThat(browser.text("#findings")).contains("Index on public.orders (total)", ddl, "unproven");

        browser.click("#findings a.statement", "total");
        assertThat(browser.text("dialog[open]")).contains(ddl, "Seq Scan on orders", "$1 numeric");
    }

    @Test
    void onlyAPlanThatScansIsMarkedAndAPeriodHasItsAdviceToo() throws Exception {
        Database shop = Release.DEBIAN.newShop();
        Path snapshot = Sender.send(
                shop.url(),
                "postgresql",
                List.of("select id from orders where total = ? # 7.0", "select total from orders where id = ? # 7"));
        Path period = folder.resolve("period.html");
        Release.cli(shop, "report", snapshot, "--from", "1h", "-o", period)
                .run()
                .successfully();

        browser.open(report(shop, snapshot).toUri());
        assertThat(browser.text("#statements")).contains("where id").containsOnlyOnce("Sequential scan");

        browser.open(period.toUri());
        assertThat(browser.text("#findings")).contains("History keeps no findings", "Index on public.orders (total)");
    }

    @Test
    void aWaiterBehindTwoHoldersCountsOnceAndItsDirectBlockerIsShown() throws Exception {
        Database shop = Release.DEBIAN.newShop();
        CompletableFuture<Void> migration;
        try (Connection first = shop.connect();
                Connection second = shop.connect()) {
            for (Connection holder : List.of(first, second)) {
                holder.setAutoCommit(false);
                try (Statement statement = holder.createStatement()) {
                    statement.execute("select id from customers");
                }
            }
            migration = CompletableFuture.runAsync(() -> shop.execute("alter table customers add note text"));
            Release.awaitBlocked(shop, 1);
            try (Running application = Fork.of(Sender.class, shop.url(), "select name from customers")
                    .libraries("postgresql")
                    .agent()
                    .start()) {
                Release.awaitBlocked(shop, 2);
                browser.open(report(shop, application.pid()).toUri());
            }
            assertThat(browser.text(".overview")).contains("2 connections blocked by a lock");
            assertThat(browser.text("#activity"))
                    .containsSubsequence("select id from customers", "alter table customers", "Ours: thread main");
        }
        migration.get();
    }

    private Path report(Database shop, Object source) {
        Path report = folder.resolve("report.html");
        Release.cli(shop, "report", source, "-o", report).run().quietly();
        return report;
    }
}
