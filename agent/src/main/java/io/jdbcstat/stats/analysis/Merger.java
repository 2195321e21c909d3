package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.TransactionStats;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the snapshots of many JVMs, one at a time, and keeps none of them.
 *
 * <p>Memory is bounded by {@code maxRows}: past it, the rows with the least time are folded into {@code <other>}, so
 * sums stay true. A row that comes back afterwards lacks its folded part, and so is no longer exact. Observed time adds
 * up like the rest, which makes every rate of the result a rate for one JVM.
 */
public final class Merger {
    /** Stands for a label or a setting in which the JVMs differ. */
    public static final String MIXED = "mixed";

    private final int maxRows;
    private final Map<StatementKey, StatementStats> statements = new LinkedHashMap<>();
    private final LongHashSet foldedKeys = new LongHashSet();
    private final Map<FindingKey, Finding> findings = new LinkedHashMap<>();
    private final Map<List<String>, TransactionStats> transactions = new LinkedHashMap<>();
    private final Map<String, PoolStats> pools = new LinkedHashMap<>();
    private final MergedWindows windows = new MergedWindows();
    private final MergedSources sources = new MergedSources();
    private final MergedEndpoints endpoints;
    private final List<Coverage> periods = new ArrayList<>();
    private boolean onlyPeriods = true;
    private @Nullable Info info;
    private @Nullable BorrowTimeout lastBorrowTimeout;
    private List<Incident> incidents = List.of();
    private long folded;

    public Merger(int maxRows) {
        this.maxRows = maxRows;
        endpoints = new MergedEndpoints(maxRows);
    }

    /** Adds a snapshot, or throws {@link IncomparableException} and changes nothing. */
    public void add(Snapshot snapshot) {
        requireSameIds(snapshot);
        sources.add(snapshot);
        snapshot.windows().forEach(windows::add);
        onlyPeriods &= snapshot.isOfPeriod();
        Stream.ofNullable(snapshot.coverage()).forEach(periods::add);
        incidents = IncidentList.of(incidents, IncidentList.named(snapshot));
        addRows(snapshot);
    }

    private void requireSameIds(Snapshot snapshot) {
        if (info != null) {
            IncomparableException.requireSameIds(info, snapshot.info());
        }
    }

    /** Likewise, but without its windows and incidents, and without noting whose it is. */
    void addRows(Snapshot snapshot) {
        requireSameIds(snapshot);
        info = info == null ? snapshot.info() : sum(info, snapshot.info());
        for (StatementStats row : snapshot.statements()) {
            statements.merge(row.key(), foldedKeys.contains(hash(row.key())) ? Sums.asInexact(row) : row, Sums::of);
        }
        snapshot.endpoints().forEach(endpoints::add);
        snapshot.findings().forEach(finding -> findings.merge(FindingKey.of(finding), finding, Sums::of));
        snapshot.transactions().forEach(t -> transactions.merge(Arrays.asList(t.db(), t.user()), t, Sums::of));
        snapshot.pools().forEach(pool -> pools.merge(pool.name(), pool, Sums::of));
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        if (timeout != null && (lastBorrowTimeout == null || timeout.at().isAfter(lastBorrowTimeout.at()))) {
            String source = snapshot.sources().isEmpty() ? snapshot.info().jvmName() : timeout.source();
            lastBorrowTimeout = new BorrowTimeout(timeout.at(), timeout.pool(), timeout.activity(), source);
        }
        foldExcess();
        Set<String> foldedEndpoints = new HashSet<>(endpoints.foldExcess());
        foldedEndpoints.forEach(windows::foldEndpoint);
        findings.keySet()
                .removeIf(finding -> isFolded(finding.statement()) || foldedEndpoints.contains(finding.endpoint()));
    }

    /** How many rows this merge has folded into {@code <other>}. */
    public long folded() {
        return folded;
    }

    /** The sum so far, of at least one snapshot. It has no activity, which describes one JVM at one moment. */
    public Snapshot result() {
        Info sum = Objects.requireNonNull(info, "nothing was added");
        return new Snapshot(
                new Info(
                        sum.takenAt(),
                        sum.observedMs(),
                        "",
                        0,
                        sum.label(),
                        sum.agentVersion(),
                        sum.normaliserVersion(),
                        sum.sampleRate(),
                        sum.track(),
                        sum.statsReset(),
                        sum.dealloc() + folded,
                        sum.dropped(),
                        sum.agentErrors(),
                        sum.memoryBytes(),
                        sum.drivers()),
                byTime(),
                List.of(),
                findings.values().stream()
                        .sorted(Finding.ranking(sum.takenAt()))
                        .toList(),
                List.copyOf(transactions.values()),
                List.copyOf(pools.values()),
                windows.result(),
                lastBorrowTimeout,
                sources.result(),
                endpoints.result(this::isFolded),
                IncidentList.asOf(incidents, sum.takenAt()),
                coverage());
    }

    /** A sum of nothing but periods is one too, and so must not pass for a run that had no findings. */
    private @Nullable Coverage coverage() {
        return onlyPeriods ? periods.stream().reduce(Coverage::plus).orElse(null) : null;
    }

    private List<StatementStats> byTime() {
        return Heaviest.of(statements.values(), StatementStats::totalExecTime, statements.size());
    }

    private void foldExcess() {
        if (statements.size() <= maxRows) {
            return;
        }
        List<StatementStats> named = byTime().stream()
                .filter(row -> !row.key().equals(StatementKey.OTHER))
                .toList();
        for (StatementStats row : named.subList(maxRows - 1, named.size())) {
            statements.remove(row.key());
            statements.merge(StatementKey.OTHER, Sums.asOther(row), Sums::of);
            foldedKeys.add(hash(row.key()));
            windows.fold(row.key());
            folded++;
        }
    }

    private boolean isFolded(StatementKey key) {
        return !statements.containsKey(key) && foldedKeys.contains(hash(key));
    }

    private static long hash(StatementKey key) {
        return key.queryId() ^ Objects.hash(key.db(), key.user(), key.toplevel());
    }

    private static Info sum(Info a, Info b) {
        List<DriverStatus> drivers = Stream.concat(a.drivers().stream(), b.drivers().stream())
                .distinct()
                .toList();
        return new Info(
                Sums.later(a.takenAt(), b.takenAt()),
                a.observedMs() + b.observedMs(),
                a.host(),
                a.pid(),
                Objects.equals(a.label(), b.label()) ? a.label() : MIXED,
                common(a.agentVersion(), b.agentVersion()),
                a.normaliserVersion(),
                common(a.sampleRate(), b.sampleRate()),
                common(a.track(), b.track()),
                Sums.earlier(a.statsReset(), b.statsReset()),
                a.dealloc() + b.dealloc(),
                a.dropped() + b.dropped(),
                a.agentErrors() + b.agentErrors(),
                a.memoryBytes() + b.memoryBytes(),
                drivers);
    }

    private static String common(String a, String b) {
        return a.equals(b) ? a : MIXED;
    }

    private record FindingKey(
            String kind, StatementKey statement, @Nullable String endpoint) {
        static FindingKey of(Finding finding) {
            return new FindingKey(finding.kind(), finding.key(), finding.endpoint());
        }
    }
}
