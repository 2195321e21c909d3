package io.jdbcstat.stats;

import io.jdbcstat.stats.analysis.SameNames;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that the agent knew at one moment. Immutable, and free of literals and credentials: its records clean the
 * names that they are given, whether those come from the application or from a file. All times in this package are
 * milliseconds.
 *
 * @param windows the recent minutes, or the steps of a period, oldest first
 * @param sources the JVMs that a merged snapshot was made from; empty for a single JVM
 * @param coverage null unless a stretch of time was asked for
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
        List<EndpointStats> endpoints,
        List<Incident> incidents,
        @Nullable Coverage coverage) {

    public Snapshot {
        pools = SameNames.pools(pools);
    }

    /** With no incident, and of no period. */
    public Snapshot(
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
        this(
                info,
                statements,
                activity,
                findings,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                endpoints,
                List.of(),
                null);
    }

    /** Whether its figures are the sums of a period, which come without findings, examples and stacks. */
    public boolean isOfPeriod() {
        return coverage != null && coverage.ofPeriod();
    }

    /** Whether it is not one JVM's own. A period that was cut from a merged snapshot has lost its sources. */
    public boolean isMerged() {
        return !sources.isEmpty() || info.pid() == 0;
    }

    /** This JVM, or those that the snapshot was merged from. */
    public List<Info> jvms() {
        return sources.isEmpty()
                ? List.of(info)
                : sources.stream().map(SourceTotals::info).toList();
    }

    /** When the start-up ended; {@link Instant#MIN} if no request is known. */
    public Instant firstRequest() {
        return endpoints.stream()
                .filter(endpoint -> endpoint.requests() > 0)
                .map(EndpointStats::statsSince)
                .min(Comparator.naturalOrder())
                .orElse(Instant.MIN);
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
                endpoints,
                incidents,
                coverage);
    }

    public Snapshot withStatements(List<StatementStats> changed) {
        return new Snapshot(
                info,
                changed,
                activity,
                findings,
                transactions,
                pools,
                windows,
                lastBorrowTimeout,
                sources,
                endpoints,
                incidents,
                coverage);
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
                endpoints,
                incidents,
                coverage);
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
                endpoints,
                incidents,
                coverage);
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
                endpoints,
                incidents,
                coverage);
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
                changed,
                incidents,
                coverage);
    }

    public Snapshot withIncidents(List<Incident> changed) {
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
                endpoints,
                changed,
                coverage);
    }

    public Snapshot withCoverage(@Nullable Coverage changed) {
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
                endpoints,
                incidents,
                changed);
    }
}
