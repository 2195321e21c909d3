package io.jdbcstat.aggregate;

import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.TransactionStats;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Makes a snapshot of a copy of the tables. It runs on the reader's thread, which spares the aggregator. */
final class SnapshotAssembly {
    private SnapshotAssembly() {}

    static Snapshot of(TableCommands.Copy copy, List<Activity> activity) {
        Snapshot chosen = copy.chooser().apply(copy.snapshot());
        return new Snapshot(
                chosen.info(),
                sorted(
                        chosen.statements(),
                        Comparator.comparingDouble(row -> -row.exec().total())),
                activity,
                chosen.findings(),
                sorted(
                        chosen.transactions(),
                        Comparator.comparing(TransactionStats::db)
                                .thenComparing(
                                        TransactionStats::user, Comparator.nullsFirst(Comparator.naturalOrder()))),
                withBorrowed(chosen.pools(), activity),
                chosen.windows(),
                chosen.lastBorrowTimeout(),
                List.of(),
                sorted(chosen.endpoints(), Comparator.comparingDouble(endpoint -> -endpoint.totalSqlTime())),
                chosen.incidents(),
                null);
    }

    /** The connections that are still out come from the activity, so the two always agree. */
    private static List<PoolStats> withBorrowed(List<PoolStats> pools, List<Activity> activity) {
        Map<String, PoolStats> byName = new TreeMap<>();
        pools.forEach(pool -> byName.put(pool.name(), pool));
        Map<String, Map<String, Long>> borrowed = new HashMap<>();
        for (Activity open : activity) {
            if (open.pool() != null && open.heldFor() != null) {
                String name = byName.containsKey(open.pool()) || !byName.containsKey(CallSite.OTHER)
                        ? open.pool()
                        : CallSite.OTHER;
                byName.putIfAbsent(
                        name, new PoolStats(name, Distribution.NONE, 0, 0, Distribution.NONE, List.of(), true, 0));
                borrowed.computeIfAbsent(name, pool -> new HashMap<>()).merge(siteOf(open), 1L, Long::sum);
            }
        }
        return byName.values().stream()
                .map(pool -> CallSiteChooser.withSites(
                        pool,
                        CallSiteChooser.asCallSites(pool.borrowSites()),
                        borrowed.getOrDefault(pool.name(), Map.of())))
                .toList();
    }

    /** Few borrows have a stack. For the others, the line that last used the connection is the place to look. */
    private static String siteOf(Activity held) {
        return Objects.requireNonNullElse(
                held.borrowSite(), Objects.requireNonNullElse(held.lastUsedSite(), CallSite.OTHER));
    }

    private static <T> List<T> sorted(List<T> all, Comparator<T> order) {
        return all.stream().sorted(order).toList();
    }
}
