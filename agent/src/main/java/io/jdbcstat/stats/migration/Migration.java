package io.jdbcstat.stats.migration;

import io.jdbcstat.sql.Normaliser;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.Write;
import io.jdbcstat.stats.analysis.SameNames;
import io.jdbcstat.stats.analysis.Sums;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Normalises the texts of an older snapshot again, adds up what then coincides, and changes every reference to an id.
 * Cut texts, {@code <other>} and {@code <unknown>} keep their ids. Endpoints that were named by a path are renamed.
 */
public final class Migration {
    private final NewIds ids = new NewIds();

    /** A snapshot of today's version, or of a newer one, is returned as it is. */
    public static Snapshot of(Snapshot snapshot) {
        return new Migration().apply(snapshot);
    }

    /** Whether its ids follow rules that this release does not know. */
    public static boolean isNewer(Info info) {
        return info.normaliserVersion() > Normaliser.VERSION;
    }

    /** Migrates a part of a snapshot that is read in parts, of which those with statements come first. */
    public Snapshot apply(Snapshot part) {
        if (part.info().normaliserVersion() >= Normaliser.VERSION) {
            return part;
        }
        List<StatementStats> statements = summed(part.statements(), this::row, StatementStats::key, Sums::of);
        BorrowTimeout timeout = part.lastBorrowTimeout();
        return new Snapshot(
                info(part.info()),
                statements,
                each(part.activity(), this::activity),
                summed(part.findings(), this::finding, f -> Arrays.asList(f.kind(), f.key(), f.endpoint()), Sums::of),
                part.transactions(),
                part.pools(),
                each(part.windows(), this::window),
                timeout == null ? null : timeout(timeout),
                each(part.sources(), this::source),
                SameNames.endpoints(each(part.endpoints(), this::endpoint)),
                each(part.incidents(), old -> old.between(side(old.holders()), side(old.waiters()))),
                part.coverage());
    }

    private StatementStats row(StatementStats row) {
        String text = ids.learn(row.key().queryId(), row.query(), row.key().db());
        return row.as(ids.key(row.key()), text, row.exact())
                .withCallers(row.callSites(), each(row.slowExamples(), Migration::slow));
    }

    private static SlowExample slow(SlowExample old) {
        return new SlowExample(
                old.at(), old.execTime(), old.thread(), old.stack(), old.sqlstate(), endpointName(old.endpoint()));
    }

    private Finding finding(Finding old) {
        String text = ids.learn(old.key().queryId(), old.query(), old.key().db());
        Long preceding = old.precedingQueryId();
        String message = old.message();
        if (preceding != null) {
            long id = ids.id(preceding, old.key().db());
            message = message.replace(
                    HexFormat.of().toHexDigits(preceding), HexFormat.of().toHexDigits(id));
            preceding = id;
        }
        return new Finding(
                old.kind(),
                ids.key(old.key()),
                text,
                old.callSite(),
                message,
                old.cure(),
                preceding,
                old.evidence(),
                endpointName(old.endpoint()),
                old.occurrences(),
                old.totalTime(),
                old.lastSeen(),
                old.stack());
    }

    private Activity activity(Activity old) {
        Long id = old.queryId();
        String query = old.query();
        String db = Objects.requireNonNullElse(old.db(), "");
        String text = id == null || query == null ? query : ids.learn(id, query, db);
        return new Activity(
                old.state(),
                old.age(),
                old.db(),
                old.user(),
                id == null ? null : Long.valueOf(ids.id(id, db)),
                text,
                old.thread(),
                old.transactionAge(),
                old.pool(),
                old.heldFor(),
                old.borrowSite(),
                old.stack(),
                endpointName(old.endpoint()),
                old.serverPid(),
                old.lastUsedSite(),
                each(old.writes(), write -> write(write, db)));
    }

    private Write write(Write old, String db) {
        String text = ids.learn(old.queryId(), old.query(), db);
        return new Write(ids.id(old.queryId(), db), text, old.callSite());
    }

    private Incident.Side side(Incident.Side old) {
        return new Incident.Side(
                each(old.listed(), party -> new Incident.Party(activity(party.entry()), party.count())), old.count());
    }

    private BorrowTimeout timeout(BorrowTimeout old) {
        return new BorrowTimeout(old.at(), old.pool(), each(old.activity(), this::activity), old.source());
    }

    private Window window(Window old) {
        return old.withRows(gains(old.statements()).stream(), endpointGains(old.endpoints()).stream());
    }

    private List<WindowRow> gains(List<WindowRow> rows) {
        return summed(rows, row -> row.as(ids.key(row.key())), WindowRow::key, WindowRow::plus);
    }

    private static List<WindowEndpoint> endpointGains(List<WindowEndpoint> rows) {
        return summed(rows, row -> row.as(NewEndpointNames.of(row.name())), WindowEndpoint::name, WindowEndpoint::plus);
    }

    private static @Nullable String endpointName(@Nullable String old) {
        return old == null ? null : NewEndpointNames.of(old);
    }

    private SourceTotals source(SourceTotals old) {
        return new SourceTotals(
                info(old.info()),
                old.calls(),
                old.errors(),
                old.rows(),
                old.totalExecTime(),
                old.p99ExecTime(),
                old.exact(),
                gains(old.statements()),
                endpointGains(old.endpoints()));
    }

    private EndpointStats endpoint(EndpointStats old) {
        return old.as(NewEndpointNames.of(old.name()), old.kind(), old.exact())
                .withDetails(
                        summed(old.byStatement(), this::share, EndpointStatement::key, EndpointStatement::plus),
                        each(old.examples(), this::example));
    }

    private EndpointStatement share(EndpointStatement old) {
        return old.as(ids.key(old.key()), old.callSites());
    }

    private RequestExample example(RequestExample old) {
        List<RequestStep> steps = each(old.steps(), step -> step.as(ids.key(step.key())));
        return new RequestExample(old.at(), old.requestTime(), old.statements(), steps, old.missingSteps());
    }

    private static Info info(Info old) {
        return new Info(
                old.takenAt(),
                old.observedMs(),
                old.host(),
                old.pid(),
                old.label(),
                old.agentVersion(),
                Normaliser.VERSION,
                old.sampleRate(),
                old.track(),
                old.statsReset(),
                old.dealloc(),
                old.dropped(),
                old.agentErrors(),
                old.memoryBytes(),
                old.drivers(),
                old.restoredRuns());
    }

    private static <T> List<T> each(List<T> items, UnaryOperator<T> migrate) {
        return items.stream().map(migrate).toList();
    }

    /** A sum stands where the first of its items did. */
    private static <T> List<T> summed(
            List<T> items, UnaryOperator<T> migrate, Function<T, Object> key, BinaryOperator<T> plus) {
        Map<Object, T> sums = new LinkedHashMap<>();
        for (T item : items) {
            T migrated = migrate.apply(item);
            sums.merge(key.apply(migrated), migrated, plus);
        }
        return List.copyOf(sums.values());
    }
}
