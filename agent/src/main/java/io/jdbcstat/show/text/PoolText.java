package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;

import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.format.Percentiles;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the pools and the transactions have fared since the reset. */
public final class PoolText {
    private record Site(PoolStats pool, BorrowSite site) {}

    private PoolText() {}

    public static Page pools(Page page, Snapshot snapshot) {
        String since = ", since " + Phrases.moment(snapshot.info().statsReset());
        page.table("Pools" + since, pools(), snapshot.pools());
        borrowSites(page, ClassNames.of(snapshot), snapshot.pools());
        page.table("Transactions" + since, transactions(), snapshot.transactions());
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        if (timeout != null) {
            page.section("Last borrow timeout: " + timeout.pool() + " at " + Phrases.moment(timeout.at())
                    + (timeout.source() == null ? "" : " in " + timeout.source()));
            ActivityText.connections(page, timeout.activity());
        }
        return page;
    }

    private static TextTable<PoolStats> pools() {
        return new TextTable<PoolStats>()
                .right("borrowed", pool -> Long.toString(pool.borrowed()))
                .right("borrows", pool -> Units.count(pool.waits().timing().count(), pool.exact()))
                .right("timeouts", pool -> Long.toString(pool.timeouts()))
                .right(
                        "mean wait",
                        pool -> ifAny(
                                pool.waits().timing().count(),
                                pool.waits().timing().mean()))
                .right("p99 wait", pool -> ifAny(pool.waits().timing().count(), Percentiles.of(pool.waits(), 0.99)))
                .right(
                        "mean hold",
                        pool -> ifAny(
                                pool.holds().timing().count(),
                                pool.holds().timing().mean()))
                .right("p99 hold", pool -> ifAny(pool.holds().timing().count(), Percentiles.of(pool.holds(), 0.99)))
                .droppable()
                .left("pool", PoolStats::name);
    }

    /** Only a connection that has come back has a time. */
    private static @Nullable String ifAny(double count, double time) {
        return count == 0 ? null : duration(time);
    }

    /** Lines with connections out come first: a leak returns none, and so has no hold time. */
    private static void borrowSites(Page page, ClassNames classes, List<PoolStats> pools) {
        List<Site> sites = pools.stream()
                .flatMap(pool -> pool.borrowSites().stream().map(site -> new Site(pool, site)))
                .sorted(Comparator.comparing((Site at) -> !at.site.frame().equals(CallSite.OTHER))
                        .thenComparingLong(at -> at.site.borrowed())
                        .thenComparingDouble(at -> at.site.totalHoldTime())
                        .reversed())
                .toList();
        TextTable<Site> table = new TextTable<Site>()
                .right("borrowed", at -> Long.toString(at.site.borrowed()))
                .right("held", at -> ifAny(at.site.borrows(), at.site.totalHoldTime()))
                .right("borrows", at -> at.site.borrows() == 0 ? null : Units.count(at.site.borrows(), false))
                .right("samples", at -> at.site.samples() == 0 ? null : Long.toString(at.site.samples()))
                .droppable();
        if (pools.size() > 1) {
            table.left("pool", at -> at.pool.name());
        }
        page.table(
                "Borrow sites (estimates)",
                table.subject("frame", at -> at.site.frame(), FrameText.shortener(classes)),
                sites);
        if (sites.stream().anyMatch(at -> at.site.frame().equals(CallSite.OTHER))) {
            page.say(CallSite.OTHER + ": borrows that had no stack taken, or lines that were too many to keep");
        }
    }

    private static TextTable<TransactionStats> transactions() {
        return new TextTable<TransactionStats>()
                .right("commits", stats -> Units.count(stats.commits().timing().count(), stats.exact()))
                .right(
                        "rollbacks",
                        stats -> Units.count(stats.rollbacks().timing().count(), stats.exact()))
                .right("mean length", stats -> duration(stats.length().timing().mean()))
                .right("p99 length", stats -> duration(Percentiles.of(stats.length(), 0.99)))
                .droppable()
                .right("mean commit", stats -> duration(stats.commits().timing().mean()))
                .droppable()
                .right(
                        "statements each",
                        stats -> Units.number(
                                stats.statements() / stats.length().timing().count()))
                .droppable()
                .left("db", stats -> Phrases.target(stats.db(), stats.user()));
    }
}
