package io.jdbcstat.stack;

import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the call site of a path: its first frame that is neither in {@code skip_frames} nor {@link Plumbing}. That
 * happens when a snapshot is made or read, so both can change at any time.
 */
public final class CallSiteChooser {
    private static final int MAX_SITES = 16;

    private final List<String> skipFrames;
    private final Set<String> plumbing;

    public CallSiteChooser(List<String> skipFrames, Set<String> plumbing) {
        this.skipFrames = skipFrames;
        this.plumbing = plumbing;
    }

    /** One that knows the plumbing of these rows. */
    public static CallSiteChooser of(List<StatementStats> rows, List<String> skipFrames) {
        CallSiteChooser skipping = new CallSiteChooser(skipFrames, Set.of());
        List<Plumbing.Use> uses = new ArrayList<>();
        for (StatementStats row : rows) {
            for (CallSite site : row.callSites()) {
                for (CallPath path : site.stacks()) {
                    uses.add(new Plumbing.Use(row.key().queryId(), skipping.withoutSkipped(path.frames())));
                }
            }
        }
        return new CallSiteChooser(skipFrames, Plumbing.among(uses));
    }

    /** The same snapshot with its sites chosen anew. */
    public static Snapshot choose(Snapshot snapshot, List<String> skipFrames) {
        return of(snapshot.statements(), skipFrames).apply(snapshot);
    }

    public Set<String> plumbing() {
        return plumbing;
    }

    /** Null for an empty path. */
    public @Nullable String siteOf(List<String> path) {
        String site = null;
        for (String frame : withoutSkipped(path)) {
            if (frame.equals(CallPath.CUT)) {
                break;
            }
            site = frame;
            if (!plumbing.contains(frame)) {
                break;
            }
        }
        return site;
    }

    /** A path of nothing but such frames stays as it is. */
    public List<String> withoutSkipped(List<String> path) {
        if (skipFrames.isEmpty()) {
            return path;
        }
        List<String> kept = path.stream()
                .filter(frame -> !Wrappers.startsWithAny(frame, skipFrames))
                .dropWhile(CallPath.CUT::equals)
                .toList();
        return kept.isEmpty() || kept.size() == path.size() ? path : kept;
    }

    public Snapshot apply(Snapshot snapshot) {
        Map<StatementKey, StatementStats> before = new HashMap<>();
        List<StatementStats> rows = new ArrayList<>();
        for (StatementStats row : snapshot.statements()) {
            before.put(row.key(), row);
            rows.add(row.withCallers(
                    regroup(row.callSites()),
                    row.slowExamples().stream().map(this::apply).toList()));
        }
        return new Snapshot(
                snapshot.info(),
                List.copyOf(rows),
                snapshot.activity(),
                snapshot.findings().stream()
                        .map(finding -> apply(finding, before.get(finding.key())))
                        .toList(),
                snapshot.transactions(),
                snapshot.pools().stream().map(this::apply).toList(),
                snapshot.windows(),
                snapshot.lastBorrowTimeout(),
                snapshot.sources(),
                snapshot.endpoints().stream()
                        .map(endpoint -> apply(endpoint, before))
                        .toList(),
                snapshot.incidents(),
                snapshot.coverage());
    }

    /** Most time first. What a site has beyond its paths stays with it. */
    public List<CallSite> regroup(List<CallSite> sites) {
        Map<String, CallSite> byFrame = new LinkedHashMap<>();
        for (CallSite site : sites) {
            double calls = site.calls();
            double time = site.totalExecTime();
            double idle = site.idleInTransactionTime();
            long samples = site.samples();
            for (CallPath path : site.stacks()) {
                double pathIdle = site.calls() == 0 ? 0 : site.idleInTransactionTime() * path.calls() / site.calls();
                CallPath kept =
                        new CallPath(withoutSkipped(path.frames()), path.calls(), path.totalExecTime(), path.samples());
                String frame = Objects.requireNonNullElse(siteOf(path.frames()), site.frame());
                add(
                        byFrame,
                        new CallSite(
                                frame, path.calls(), path.totalExecTime(), pathIdle, List.of(kept), path.samples()));
                calls -= path.calls();
                time -= path.totalExecTime();
                idle -= pathIdle;
                samples -= path.samples();
            }
            if (calls > Totals.ROUNDING || site.stacks().isEmpty()) {
                add(
                        byFrame,
                        new CallSite(
                                site.frame(),
                                calls,
                                Math.max(0, time),
                                Math.max(0, idle),
                                List.of(),
                                Math.max(0, samples)));
            }
        }
        List<CallSite> ranked = new ArrayList<>(byFrame.values());
        ranked.sort(Comparator.comparing((CallSite site) -> site.frame().equals(CallSite.OTHER))
                .thenComparingDouble(site -> -site.totalExecTime()));
        while (ranked.size() > MAX_SITES) {
            ranked.add(plus(CallSite.OTHER, ranked.remove(ranked.size() - 1), ranked.remove(ranked.size() - 1)));
        }
        return List.copyOf(ranked);
    }

    private static void add(Map<String, CallSite> byFrame, CallSite site) {
        byFrame.merge(site.frame(), site, (one, other) -> plus(one.frame(), one, other));
    }

    private static CallSite plus(String frame, CallSite one, CallSite other) {
        List<CallPath> paths = new ArrayList<>(one.stacks());
        paths.addAll(other.stacks());
        paths.sort(Comparator.comparingDouble(path -> -path.totalExecTime()));
        return new CallSite(
                frame,
                one.calls() + other.calls(),
                one.totalExecTime() + other.totalExecTime(),
                one.idleInTransactionTime() + other.idleInTransactionTime(),
                List.copyOf(paths),
                one.samples() + other.samples());
    }

    private SlowExample apply(SlowExample slow) {
        return new SlowExample(
                slow.at(),
                slow.execTime(),
                slow.thread(),
                withoutSkipped(slow.stack()),
                slow.sqlstate(),
                slow.endpoint());
    }

    /** A site that is no longer one gives way to the site of the costliest of the row's paths through it. */
    private @Nullable String again(@Nullable String site, @Nullable StatementStats row) {
        if (site == null || row == null || !(plumbing.contains(site) || Wrappers.startsWithAny(site, skipFrames))) {
            return site;
        }
        return row.callSites().stream()
                .flatMap(known -> known.stacks().stream())
                .filter(path -> path.frames().contains(site))
                .max(Comparator.comparingDouble(CallPath::totalExecTime))
                .map(path -> siteOf(path.frames()))
                .orElse(site);
    }

    private Finding apply(Finding finding, @Nullable StatementStats row) {
        String site = finding.callSite();
        return new Finding(
                finding.kind(),
                finding.key(),
                finding.query(),
                site != null && finding.stack().contains(site) ? siteOf(finding.stack()) : again(site, row),
                finding.message(),
                finding.cure(),
                finding.precedingQueryId(),
                finding.evidence(),
                finding.endpoint(),
                finding.occurrences(),
                finding.totalTime(),
                finding.lastSeen(),
                withoutSkipped(finding.stack()));
    }

    private PoolStats apply(PoolStats pool) {
        Map<String, Long> borrowed = new HashMap<>();
        for (BorrowSite site : pool.borrowSites()) {
            List<String> lines = site.stacks().stream()
                    .map(path -> Objects.requireNonNullElse(siteOf(path.frames()), site.frame()))
                    .distinct()
                    .toList();
            // If a site falls into several, nothing tells which of them has its connections.
            String frame = lines.isEmpty() ? site.frame() : lines.size() == 1 ? lines.get(0) : CallSite.OTHER;
            borrowed.merge(frame, site.borrowed(), Long::sum);
        }
        return withSites(pool, regroup(asCallSites(pool.borrowSites())), borrowed);
    }

    /** A borrow is to a pool what a call is to a statement. */
    public static List<CallSite> asCallSites(List<BorrowSite> sites) {
        return sites.stream()
                .map(site -> new CallSite(
                        site.frame(), site.borrows(), site.totalHoldTime(), 0, site.stacks(), site.samples()))
                .toList();
    }

    /** {@code borrowed}: the connections that are still out, by site. */
    public static PoolStats withSites(PoolStats pool, List<CallSite> sites, Map<String, Long> borrowed) {
        Map<String, Long> unlisted = new TreeMap<>(borrowed);
        List<BorrowSite> all = new ArrayList<>();
        for (CallSite site : sites) {
            long out = Objects.requireNonNullElse(unlisted.remove(site.frame()), 0L);
            all.add(new BorrowSite(
                    site.frame(), site.calls(), site.totalExecTime(), site.samples(), out, site.stacks()));
        }
        unlisted.forEach((frame, out) -> {
            if (out > 0) {
                all.add(new BorrowSite(frame, 0, 0, 0, out, List.of()));
            }
        });
        long total = borrowed.values().stream().mapToLong(Long::longValue).sum();
        return new PoolStats(
                pool.name(),
                pool.waits(),
                pool.failures(),
                pool.timeouts(),
                pool.holds(),
                List.copyOf(all),
                pool.exact(),
                Math.max(total, pool.borrowed()));
    }

    private EndpointStats apply(EndpointStats endpoint, Map<StatementKey, StatementStats> rows) {
        List<EndpointStatement> statements = endpoint.byStatement().stream()
                .map(part -> part.as(
                        part.key(),
                        EndpointStatement.sites(
                                part.callSites().stream().map(site -> again(site, rows.get(part.key()))))))
                .toList();
        return endpoint.withDetails(statements, endpoint.examples());
    }
}
