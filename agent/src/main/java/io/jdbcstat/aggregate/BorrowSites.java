package io.jdbcstat.aggregate;

import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.StatementStats;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Looks past a method such as {@code Db.open()}, which only hands a connection to its caller. It is known by sending no
 * SQL itself, for a caller that does.
 */
final class BorrowSites {
    /** The first frames of borrows that were seen to be such methods. */
    private final Set<String> openers = new HashSet<>();

    BorrowSites(List<StatementStats> rows, List<PoolStats> pools) {
        Set<String> senders = new HashSet<>();
        for (StatementStats row : pools.isEmpty() ? List.<StatementStats>of() : rows) {
            for (CallSite site : row.callSites()) {
                site.stacks().forEach(path -> path.frames().forEach(frame -> senders.add(methodOf(frame))));
            }
        }
        Map<String, String> firstCaller = new HashMap<>();
        for (PoolStats pool : pools) {
            for (BorrowSite site : pool.borrowSites()) {
                site.stacks().forEach(path -> noteOpeners(path.frames(), senders, firstCaller));
            }
        }
    }

    /** A method that borrows and never sends SQL is its own site, unless two methods call it. */
    private void noteOpeners(List<String> path, Set<String> senders, Map<String, String> firstCaller) {
        for (int i = 0; i + 1 < path.size() && !senders.contains(methodOf(path.get(i))); i++) {
            String caller = methodOf(path.get(i + 1));
            if (!caller.equals(firstCaller.computeIfAbsent(path.get(i), frame -> caller))) {
                openers.addAll(path.subList(0, i + 1));
            }
        }
    }

    PoolStats pastOpeners(PoolStats pool) {
        List<CallSite> sites = new ArrayList<>();
        for (CallSite site : CallSiteChooser.asCallSites(pool.borrowSites())) {
            List<CallPath> paths = site.stacks().stream()
                    .map(path -> new CallPath(
                            pastOpeners(path.frames(), List.of()), path.calls(), path.totalExecTime(), path.samples()))
                    .toList();
            sites.add(new CallSite(site.frame(), site.calls(), site.totalExecTime(), 0, paths, site.samples()));
        }
        return CallSiteChooser.withSites(pool, sites, Map.of());
    }

    /** @param use the path of a statement on that connection; empty if none is known */
    List<String> pastOpeners(List<String> borrow, List<String> use) {
        int first = 0;
        while (first + 1 < borrow.size() && openers.contains(borrow.get(first))) {
            first++;
        }
        // The method that borrowed and the one that uses it are called from the same method: that is the owner.
        List<String> users = use.stream().map(BorrowSites::methodOf).toList();
        for (int i = first; i < Math.min(borrow.size(), first + 2); i++) {
            if (!users.isEmpty() && users.get(0).equals(methodOf(borrow.get(i)))) {
                return borrow.subList(i, borrow.size());
            }
        }
        return borrow.subList(first, borrow.size());
    }

    private static String methodOf(String frame) {
        int bracket = frame.indexOf('(');
        return bracket < 0 ? frame : frame.substring(0, bracket);
    }
}
