package io.jdbcstat.show.text;

import static io.jdbcstat.show.text.Units.duration;
import static java.util.stream.Collectors.groupingBy;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.analysis.ConnectionGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What holds up one JVM's requests, and who causes it, in a few lines. None when all is well. */
public final class Trouble {
    /** A borrow from a healthy pool takes microseconds, and opening a connection some milliseconds. */
    private static final double LONG_WAIT_MS = 250;

    private static final double LONG_RUN_MS = 2000;
    private static final double LONG_IDLE_MS = 5000;

    /** A timeout stays in view for this long, also when the period is shorter. */
    private static final Duration RECENT = Duration.ofMinutes(1);

    private static final Comparator<Activity> OLDEST_FIRST =
            Comparator.comparingDouble(Activity::age).reversed();

    private final List<String> lines = new ArrayList<>();
    private final Snapshot snapshot;
    private final Catalog catalog;
    private final int width;

    private Trouble(Snapshot snapshot, int width) {
        this.snapshot = snapshot;
        this.catalog = new Catalog(snapshot);
        this.width = width;
    }

    /** For one of the workload's JVMs: what happens, and under it who or what is behind it. */
    public static List<String> of(Snapshot jvm, Workload workload, int width) {
        Trouble trouble = new Trouble(jvm, width);
        trouble.statements(workload.remarks().blocking() == null);
        trouble.pools(workload.period().start());
        return trouble.lines;
    }

    /** Such as " in GET /orders", or failing that " on thread-1". */
    static String whose(Activity entry) {
        if (entry.endpoint() != null) {
            return " in " + EndpointTable.withoutPackages(entry.endpoint());
        }
        return entry.thread() == null ? "" : " on " + entry.thread();
    }

    private void statements(boolean guessBlocker) {
        List<Activity> stuck = inState(Activity.EXECUTING, LONG_RUN_MS);
        List<Activity> idle = inState(Activity.IDLE_IN_TRANSACTION, 0);
        if (stuck.isEmpty()) {
            idle.stream()
                    .filter(entry -> entry.age() >= LONG_IDLE_MS)
                    .findFirst()
                    .ifPresent(entry -> {
                        lines.add("Idle in transaction for " + duration(entry.age()) + whose(entry)
                                + site(List.of(entry)));
                        sql("  after ", entry);
                    });
            return;
        }
        Activity oldest = stuck.get(0);
        lines.add("Blocked or slow: " + Phrases.plural(stuck.size(), "statement") + " running, the oldest for "
                + duration(oldest.age()) + whose(oldest));
        sql("  ", oldest);
        // Only the server knows who holds a lock. A transaction that began before the wait may.
        idle.stream()
                .filter(entry -> guessBlocker && Objects.equals(entry.db(), oldest.db()))
                .filter(entry -> Objects.requireNonNullElse(entry.transactionAge(), entry.age()) > oldest.age())
                .findFirst()
                .ifPresent(entry -> lines.add("  perhaps by a transaction idle for " + duration(entry.age())
                        + whose(entry) + site(List.of(entry))));
    }

    private void pools(Instant periodStart) {
        Map<String, List<Activity>> waiters = inState(Activity.WAITING, 0).stream()
                .collect(groupingBy(
                        entry -> Objects.requireNonNullElse(entry.pool(), ""), TreeMap::new, Collectors.toList()));
        waiters.values().removeIf(waiting -> waiting.get(0).age() < LONG_WAIT_MS);
        waiters.forEach((pool, waiting) -> {
            List<Activity> holders = holders(pool, snapshot.activity());
            lines.add("Pool " + pool + (holders.isEmpty() ? " gives no connection: " : " is exhausted: ")
                    + waiting.size() + " waiting, the oldest for "
                    + duration(waiting.get(0).age()) + timeouts(pool));
            mainHolders("  held by ", holders);
        });
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        if (timeout != null
                && !waiters.containsKey(timeout.pool())
                && (timeout.at().isAfter(periodStart)
                        || timeout.at().plus(RECENT).isAfter(snapshot.info().takenAt()))) {
            lines.add("Pool " + timeout.pool() + " timed out " + Phrases.ago(timeout.at(), snapshot)
                    + (timeout.source() == null ? "" : " in " + timeout.source()) + timeouts(timeout.pool()));
            mainHolders("  held then by ", holders(timeout.pool(), timeout.activity()));
        }
    }

    /** The largest group of holders that are in one state at one line of code. */
    private void mainHolders(String label, List<Activity> holders) {
        holders.stream()
                .collect(groupingBy(
                        entry -> entry.state() + ConnectionGroup.frameOf(entry),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .ifPresent(group -> {
                    Activity oldest = group.get(0);
                    boolean alike =
                            group.stream().map(Trouble::whose).distinct().count() == 1;
                    lines.add(label + group.size() + (group.size() < holders.size() ? " of " + holders.size() : "")
                            + " " + oldest.state() + " for up to " + duration(oldest.age())
                            + (alike ? whose(oldest) : "") + site(group));
                });
    }

    private static List<Activity> holders(String pool, List<Activity> activity) {
        return activity.stream()
                .filter(entry -> pool.equals(entry.pool()) && entry.heldFor() != null)
                .sorted(OLDEST_FIRST)
                .toList();
    }

    private String timeouts(String pool) {
        long timeouts = snapshot.pools().stream()
                .filter(stats -> stats.name().equals(pool))
                .mapToLong(PoolStats::timeouts)
                .sum();
        return timeouts == 0 ? "" : "; " + Phrases.plural(timeouts, "timeout") + " so far";
    }

    private List<Activity> inState(String state, double leastAge) {
        return snapshot.activity().stream()
                .filter(entry -> entry.state().equals(state) && entry.age() >= leastAge)
                .sorted(OLDEST_FIRST)
                .toList();
    }

    private void sql(String label, Activity entry) {
        if (entry.query() != null) {
            lines.add(Phrases.sql(label, entry.query(), width));
        }
    }

    private String site(List<Activity> atOneLine) {
        List<ConnectionGroup.Site> sites = ConnectionGroup.sitesOf(atOneLine);
        if (!sites.isEmpty()) {
            return ", " + sites.get(0).words() + " "
                    + FrameText.brief(sites.get(0).frame());
        }
        // A statement with several callers would only give a guess.
        StatementStats statement = catalog.statement(Workload.keyOf(atOneLine.get(0)));
        return statement == null
                        || statement.callSites().size() != 1
                        || atOneLine.stream().map(Workload::keyOf).distinct().count() > 1
                ? ""
                : ", SQL from " + FrameText.brief(statement.callSites().get(0).frame());
    }
}
