package io.jdbcstat.stats;

import io.jdbcstat.stats.analysis.SameNames;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the agent knew at one moment. Immutable, and free of literals and credentials: its records clean the
 * names that they are given, whether those come from the application or from a file. All times in this package are
 * milliseconds.
 *
 * @param windows the recent minutes, oldest first; the last one is still running
 * @param sources the JVMs that a merged snapshot was made from; empty for a single JVM
 */
public record Snapshot(
        Info info,
        List<StatementStats> statements,
        List<Activity> activity,
        List<Finding> findings,
        List<TransactionStats> transactions,
        List<PoolStats> pools,
        List<Window> windows,
        @Nullable BorrowTimeout lastBorrowTimeout,
        List<SourceTotals> sources,
        List<EndpointStats> endpoints) {

    public Snapshot {
        pools = SameNames.pools(pools);
    }

    /** This JVM, or those that the snapshot was merged from. */
    public List<Info> jvms() {
        return sources.isEmpty()
                ? List.of(info)
                : sources.stream().map(SourceTotals::info).toList();
    }

    public Snapshot withInfo(Info changed) {
        return new Snapshot(
                changed,
                statements,
                activity,
                findings,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                endpoints);
    }

    public Snapshot withStatements(List<StatementStats> changed) {
        return new Snapshot(
                info, changed, activity, findings, transactions, pools, windows, lastBorrowTimeout, sources, endpoints);
    }

    public Snapshot withActivity(List<Activity> changed) {
        return new Snapshot(
                info,
                statements,
                changed,
                findings,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                endpoints);
    }

    public Snapshot withFindings(List<Finding> changed) {
        return new Snapshot(
                info,
                statements,
                activity,
                changed,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                endpoints);
    }

    public Snapshot withWindows(List<Window> changed) {
        return new Snapshot(
                info,
                statements,
                activity,
                findings,
                transactions,
                pools,
                changed,
                lastBorrowTimeout,
                sources,
                endpoints);
    }

    public Snapshot withEndpoints(List<EndpointStats> changed) {
        return new Snapshot(
                info,
                statements,
                activity,
                findings,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                changed);
    }
}
