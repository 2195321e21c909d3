package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.WindowRow;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds two parts of snapshots. The sum is named as the first is, and its lists keep only their heaviest entries. */
public final class Sums {
    private static final int MAX_SITES = 16;
    private static final int MAX_PATHS = 8;
    private static final int MAX_EXAMPLES = 3;
    private static final int MAX_ENDPOINT_STATEMENTS = 500;

    /** More milliseconds than a fleet holds connections for. */
    private static final double OUT_FIRST = 1e15;

    private Sums() {}

    public static StatementStats of(StatementStats a, StatementStats b) {
        Map<String, Long> errors = new TreeMap<>(a.errorsBySqlstate());
        b.errorsBySqlstate().forEach((sqlstate, count) -> errors.merge(sqlstate, count, Long::sum));

        return new StatementStats(
                a.key(),
                a.query(),
                a.exact() && b.exact(),
                a.totals().plus(b.totals()),
                errors,
                a.exec().plus(b.exec()),
                a.execHistogram().plus(b.execHistogram()),
                cpuTime(a, b),
                a.plan().plus(b.plan()),
                a.waitProfile().plus(b.waitProfile()),
                earlier(a.statsSince(), b.statsSince()),
                earlier(a.minmaxStatsSince(), b.minmaxStatsSince()),
                later(a.lastSeen(), b.lastSeen()),
                a.callSites().isEmpty() && b.callSites().isEmpty()
                        ? List.of()
                        : sites(both(a.callSites(), b.callSites())),
                slowest(a.slowExamples(), b.slowExamples()),
                Binding.union(a.bindings(), b.bindings()));
    }

    static List<CallSite> sites(Stream<CallSite> sites) {
        return Heaviest.withRest(sites, CallSite::frame, Sums::of, Sums::asOther, CallSite::totalExecTime, MAX_SITES);
    }

    /** It is an estimate in any case, so a part that has none is taken to be like the other. */
    private static @Nullable Double cpuTime(StatementStats a, StatementStats b) {
        Double cpuA = a.totalCpuTime();
        Double cpuB = b.totalCpuTime();
        if (cpuA == null) {
            return cpuB == null ? null : cpuTime(b, a);
        }
        double share = a.exec().total() == 0 ? 0 : cpuA / a.exec().total();
        return cpuA + (cpuB != null ? cpuB : share * b.exec().total());
    }

    /** The slowest few, slowest first. */
    public static List<SlowExample> slowest(List<SlowExample> a, List<SlowExample> b) {
        return a.isEmpty() && b.isEmpty() ? a : Heaviest.of(both(a, b).toList(), SlowExample::execTime, MAX_EXAMPLES);
    }

    /** The slowest request, then the one with most statements if that is another. */
    public static List<RequestExample> examples(List<RequestExample> a, List<RequestExample> b) {
        List<RequestExample> all = both(a, b).toList();
        List<RequestExample> slowest = Heaviest.of(all, RequestExample::requestTime, 1);
        List<RequestExample> chattiest = Heaviest.of(all, RequestExample::statements, 1);
        return all.isEmpty() || chattiest.get(0).statements() == slowest.get(0).statements()
                ? slowest
                : List.of(slowest.get(0), chattiest.get(0));
    }

    /** The row as a part of {@code <other>}, which names no statement and no code. */
    public static StatementStats asOther(StatementStats row) {
        return row.as(StatementKey.OTHER, StatementKey.OTHER_QUERY, row.exact()).withCallers(List.of(), List.of());
    }

    static StatementStats asInexact(StatementStats row) {
        return row.as(row.key(), row.query(), false);
    }

    static WindowRow nothing(StatementKey key) {
        return new WindowRow(key, Totals.NONE, null);
    }

    public static EndpointStats of(EndpointStats a, EndpointStats b) {
        return new EndpointStats(
                a.name(),
                a.kind(),
                a.exact() && b.exact(),
                a.totals().plus(b.totals()),
                Math.max(a.maxStatements(), b.maxStatements()),
                a.requestTime().plus(b.requestTime()),
                byStatement(both(a.byStatement(), b.byStatement())),
                examples(a.examples(), b.examples()),
                earlier(a.statsSince(), b.statsSince()));
    }

    static List<EndpointStatement> byStatement(Stream<EndpointStatement> parts) {
        return Heaviest.withRest(
                parts,
                EndpointStatement::key,
                EndpointStatement::plus,
                EndpointStatement::asOther,
                EndpointStatement::totalExecTime,
                MAX_ENDPOINT_STATEMENTS);
    }

    /** An example would be of an endpoint that is no longer named. */
    public static EndpointStats asOther(EndpointStats endpoint) {
        return endpoint.as(EndpointStats.OTHER, EndpointStats.OTHER_KIND, endpoint.exact())
                .withDetails(endpoint.byStatement(), List.of());
    }

    /** The sum has the words and the evidence of the costlier one. */
    public static Finding of(Finding a, Finding b) {
        Finding main = b.totalTime() > a.totalTime() ? b : a;
        Instant seenA = a.lastSeen();
        Instant seenB = b.lastSeen();
        return new Finding(
                main.kind(),
                main.key(),
                main.query(),
                main.callSite(),
                main.message(),
                main.cure(),
                main.precedingQueryId(),
                main.evidence(),
                main.endpoint(),
                a.occurrences() + b.occurrences(),
                a.totalTime() + b.totalTime(),
                seenA == null ? seenB : seenB == null ? seenA : later(seenA, seenB),
                main.stack());
    }

    public static TransactionStats of(TransactionStats a, TransactionStats b) {
        return new TransactionStats(
                a.db(),
                a.user(),
                a.commits().plus(b.commits()),
                a.rollbacks().plus(b.rollbacks()),
                a.failures() + b.failures(),
                a.length().plus(b.length()),
                a.statements() + b.statements(),
                a.exact() && b.exact());
    }

    public static PoolStats of(PoolStats a, PoolStats b) {
        return new PoolStats(
                a.name(),
                a.waits().plus(b.waits()),
                a.failures() + b.failures(),
                a.timeouts() + b.timeouts(),
                a.holds().plus(b.holds()),
                Heaviest.withRest(
                        both(a.borrowSites(), b.borrowSites()),
                        BorrowSite::frame,
                        Sums::of,
                        Sums::asOther,
                        Sums::weight,
                        MAX_SITES),
                a.exact() && b.exact(),
                a.borrowed() + b.borrowed());
    }

    static Instant earlier(Instant a, Instant b) {
        return a.isBefore(b) ? a : b;
    }

    static Instant later(Instant a, Instant b) {
        return a.isAfter(b) ? a : b;
    }

    static <K, T> Map<K, T> index(List<T> items, Function<T, K> key) {
        Map<K, T> index = new LinkedHashMap<>();
        items.forEach(item -> index.put(key.apply(item), item));
        return index;
    }

    private static CallSite of(CallSite a, CallSite b) {
        return new CallSite(
                a.frame(),
                a.calls() + b.calls(),
                a.totalExecTime() + b.totalExecTime(),
                a.idleInTransactionTime() + b.idleInTransactionTime(),
                paths(a.stacks(), b.stacks()),
                a.samples() + b.samples());
    }

    private static CallSite asOther(CallSite site) {
        return new CallSite(
                CallSite.OTHER,
                site.calls(),
                site.totalExecTime(),
                site.idleInTransactionTime(),
                List.of(),
                site.samples());
    }

    private static BorrowSite of(BorrowSite a, BorrowSite b) {
        return new BorrowSite(
                a.frame(),
                a.borrows() + b.borrows(),
                a.totalHoldTime() + b.totalHoldTime(),
                a.samples() + b.samples(),
                a.borrowed() + b.borrowed(),
                paths(a.stacks(), b.stacks()));
    }

    private static BorrowSite asOther(BorrowSite site) {
        return new BorrowSite(
                CallSite.OTHER, site.borrows(), site.totalHoldTime(), site.samples(), site.borrowed(), List.of());
    }

    /** A connection that leaked has no hold time yet, so a site with one that is still out comes before all others. */
    private static double weight(BorrowSite site) {
        return site.borrowed() > 0 ? OUT_FIRST + site.totalHoldTime() : site.totalHoldTime();
    }

    private static List<CallPath> paths(List<CallPath> a, List<CallPath> b) {
        Map<List<String>, CallPath> sums = new LinkedHashMap<>();
        both(a, b).forEach(path -> sums.merge(path.frames(), path, Sums::of));
        return Heaviest.of(sums.values(), CallPath::totalExecTime, MAX_PATHS);
    }

    private static CallPath of(CallPath a, CallPath b) {
        return new CallPath(
                a.frames(), a.calls() + b.calls(), a.totalExecTime() + b.totalExecTime(), a.samples() + b.samples());
    }

    private static <T> Stream<T> both(List<T> a, List<T> b) {
        return Stream.concat(a.stream(), b.stream());
    }
}
