package io.jdbcstat.stats.format;

import static io.jdbcstat.stats.format.Column.count;
import static io.jdbcstat.stats.format.Column.flag;
import static io.jdbcstat.stats.format.Column.id;
import static io.jdbcstat.stats.format.Column.instant;
import static io.jdbcstat.stats.format.Column.number;
import static io.jdbcstat.stats.format.Column.optionalCount;
import static io.jdbcstat.stats.format.Column.optionalNumber;
import static io.jdbcstat.stats.format.Column.rounded;
import static io.jdbcstat.stats.format.Column.text;

import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Incident;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.Write;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The plain columns of every table, declared once. Released names never change; docs/columns.md defines them. */
public final class Columns {
    public static final List<Column<StatementKey>> KEY = List.of(
            id("queryid", StatementKey::queryId),
            text("db", StatementKey::db),
            text("user", StatementKey::user),
            flag("toplevel", StatementKey::toplevel));

    public static final List<Column<StatementStats>> STATEMENT = join(
            within(KEY, StatementStats::key),
            List.of(
                    text("query", StatementStats::query),
                    count("calls", StatementStats::calls),
                    count("samples", StatementStats::samples),
                    flag("exact", StatementStats::exact),
                    number("calls_error", StatementStats::callsError)),
            within(figures(Figure.ERRORS, Figure.ROWS, Figure.BATCH_ENTRIES), StatementStats::totals),
            within(moments("exec"), StatementStats::exec),
            List.of(
                    number("p50_exec_time", row -> Percentiles.of(row, 0.5)),
                    number("p95_exec_time", row -> Percentiles.of(row, 0.95)),
                    number("p99_exec_time", row -> Percentiles.of(row, 0.99)),
                    number("total_fetch_time", StatementStats::totalFetchTime),
                    optionalNumber("total_cpu_time", StatementStats::totalCpuTime),
                    rounded("plans", row -> row.plan().count())),
            within(moments("plan"), StatementStats::plan),
            List.of(
                    number("idle_in_transaction_time", StatementStats::idleInTransactionTime),
                    instant("stats_since", StatementStats::statsSince),
                    instant("minmax_stats_since", StatementStats::minmaxStatsSince),
                    instant("last_seen", StatementStats::lastSeen)));

    public static final List<Column<CallSite>> CALL_SITE = List.of(
            text("frame", CallSite::frame),
            rounded("calls", CallSite::calls),
            number("total_exec_time", CallSite::totalExecTime),
            number("idle_in_transaction_time", CallSite::idleInTransactionTime),
            count("samples", CallSite::samples));

    public static final List<Column<WaitProfile>> WAIT_PROFILE = List.of(
            number("executing", WaitProfile::executing),
            number("blocked_in_jvm", WaitProfile::blockedInJvm),
            number("fetching", WaitProfile::fetching),
            number("idle_in_transaction", WaitProfile::idleInTransaction));

    public static final List<Column<SlowExample>> SLOW_EXAMPLE = List.of(
            instant("at", SlowExample::at),
            number("exec_time", SlowExample::execTime),
            text("thread", SlowExample::thread),
            text("sqlstate", SlowExample::sqlstate),
            text("endpoint", SlowExample::endpoint));

    public static final List<Column<Info>> INFO = List.of(
            instant("taken_at", Info::takenAt),
            count("observed_ms", Info::observedMs),
            text("host", Info::host),
            count("pid", Info::pid),
            text("label", Info::label),
            text("agent_version", Info::agentVersion),
            count("normaliser_version", Info::normaliserVersion),
            text("sample_rate", Info::sampleRate),
            text("track", Info::track),
            instant("stats_reset", Info::statsReset),
            count("dealloc", Info::dealloc),
            count("dropped", Info::dropped),
            count("agent_errors", Info::agentErrors),
            count("memory_bytes", Info::memoryBytes));

    public static final List<Column<Run>> RUN =
            List.of(text("host", Run::host), count("pid", Run::pid), instant("stats_reset", Run::statsReset));

    public static final List<Column<DriverStatus>> DRIVER = List.of(
            text("name", DriverStatus::name),
            flag("instrumented", DriverStatus::instrumented),
            count("classes", DriverStatus::classes),
            text("reason", DriverStatus::reason));

    public static final List<Column<Activity>> ACTIVITY = List.of(
            text("state", Activity::state),
            number("age", Activity::age),
            text("db", Activity::db),
            text("user", Activity::user),
            id("queryid", Activity::queryId),
            text("query", Activity::query),
            text("thread", Activity::thread),
            optionalNumber("transaction_age", Activity::transactionAge),
            text("pool", entry -> entry.isInPool() ? null : entry.pool()),
            text("free_in", entry -> entry.isInPool() ? entry.pool() : null),
            optionalNumber("held_for", Activity::heldFor),
            text("borrow_site", Activity::borrowSite),
            text("last_used_site", Activity::lastUsedSite),
            text("endpoint", Activity::endpoint),
            optionalCount("server_pid", Activity::serverPid));

    public static final List<Column<Write>> WRITE =
            List.of(id("queryid", Write::queryId), text("query", Write::query), text("call_site", Write::callSite));

    public static final List<Column<Incident>> INCIDENT = List.of(
            id("id", Incident::id),
            text("kind", Incident::kind),
            instant("start", Incident::start),
            instant("end", Incident::end),
            instant("last_seen", Incident::lastSeen),
            flag("cut_short", incident -> incident.status() == Incident.Status.CUT_SHORT),
            text("source", Incident::source),
            text("db", Incident::db),
            text("pool", Incident::pool),
            text("evidence", Incident::evidence),
            count("timeouts", Incident::timeouts),
            count("holder_count", incident -> incident.holders().count()),
            count("waiter_count", incident -> incident.waiters().count()));

    public static final List<Column<Incident.Party>> PARTY =
            join(within(ACTIVITY, Incident.Party::entry), List.of(count("count", Incident.Party::count)));

    public static final List<Column<Finding>> FINDING = join(
            List.of(text("kind", Finding::kind)),
            within(KEY, Finding::key),
            List.of(
                    text("query", Finding::query),
                    text("call_site", Finding::callSite),
                    text("message", Finding::message),
                    text("cure", Finding::cure),
                    id("preceding_queryid", Finding::precedingQueryId),
                    text("endpoint", Finding::endpoint),
                    count("occurrences", Finding::occurrences),
                    number("total_time", Finding::totalTime),
                    instant("last_seen", Finding::lastSeen)));

    public static final List<Column<TransactionStats>> TRANSACTION = join(
            List.of(
                    text("db", TransactionStats::db),
                    text("user", TransactionStats::user),
                    flag("exact", TransactionStats::exact),
                    rounded("statements", TransactionStats::statements),
                    count("failures", TransactionStats::failures)),
            within(distribution("transaction"), TransactionStats::length),
            within(distribution("commit"), TransactionStats::commits),
            within(distribution("rollback"), TransactionStats::rollbacks));

    public static final List<Column<PoolStats>> POOL = join(
            List.of(
                    text("name", PoolStats::name),
                    flag("exact", PoolStats::exact),
                    count("failures", PoolStats::failures),
                    count("timeouts", PoolStats::timeouts)),
            within(distribution("wait"), PoolStats::waits),
            within(distribution("hold"), PoolStats::holds),
            List.of(count("borrowed", PoolStats::borrowed)));

    public static final List<Column<BorrowSite>> BORROW_SITE = List.of(
            text("frame", BorrowSite::frame),
            rounded("borrows", BorrowSite::borrows),
            number("total_hold_time", BorrowSite::totalHoldTime),
            count("samples", BorrowSite::samples),
            count("borrowed", BorrowSite::borrowed));

    static final List<Column<Totals>> ENDPOINT_SQL = figures(
            Figure.EXEC_TIME,
            Figure.FETCH_TIME,
            Figure.WAIT_TIME,
            Figure.COMMIT_TIME,
            Figure.TRANSACTIONS,
            Figure.ERRORS,
            Figure.ROWS);

    public static final List<Column<EndpointStats>> ENDPOINT = join(
            List.of(
                    text("name", EndpointStats::name),
                    text("kind", EndpointStats::kind),
                    flag("exact", EndpointStats::exact),
                    count("requests", EndpointStats::requests),
                    count("statements", EndpointStats::statements),
                    count("max_statements", EndpointStats::maxStatements)),
            within(times("request"), EndpointStats::requestTime),
            within(ENDPOINT_SQL, EndpointStats::totals),
            List.of(instant("stats_since", EndpointStats::statsSince)));

    public static final List<Column<EndpointStatement>> ENDPOINT_STATEMENT = join(
            within(KEY, EndpointStatement::key),
            List.of(
                    rounded("calls", EndpointStatement::calls),
                    count("max_calls", EndpointStatement::maxCalls),
                    rounded("rows", EndpointStatement::rows),
                    number("total_exec_time", EndpointStatement::totalExecTime),
                    text("call_site", EndpointStatement::callSite),
                    text("thread", EndpointStatement::thread)));

    public static final List<Column<RequestExample>> REQUEST_EXAMPLE = List.of(
            instant("at", RequestExample::at),
            number("request_time", RequestExample::requestTime),
            count("statements", RequestExample::statements),
            count("missing_steps", RequestExample::missingSteps));

    public static final List<Column<RequestStep>> REQUEST_STEP = join(
            within(KEY, RequestStep::key),
            List.of(
                    number("offset", RequestStep::offset),
                    count("calls", RequestStep::calls),
                    number("total_exec_time", RequestStep::totalExecTime),
                    count("rows", RequestStep::rows),
                    count("thread", RequestStep::thread),
                    Column.optionalNumber("end", RequestStep::end),
                    Column.optionalNumber("gap", RequestStep::gap)));

    private Columns() {}

    public static List<Column<Totals>> figures(Figure... figures) {
        return Stream.of(figures).map(Columns::figure).toList();
    }

    private static Column<Totals> figure(Figure figure) {
        return figure.kind() == Figure.Kind.AMOUNT
                ? number(figure.column(), totals -> totals.get(figure))
                : count(figure.column(), totals -> totals.count(figure));
    }

    private static List<Column<Timing>> moments(String of) {
        return List.of(
                number("total_" + of + "_time", Timing::total),
                number("min_" + of + "_time", Timing::min),
                number("max_" + of + "_time", Timing::max),
                number("mean_" + of + "_time", Timing::mean),
                number("stddev_" + of + "_time", Timing::stddev));
    }

    private static List<Column<Distribution>> distribution(String of) {
        return join(List.of(rounded(of + "s", times -> times.timing().count())), times(of));
    }

    private static List<Column<Distribution>> times(String of) {
        return join(
                within(moments(of), Distribution::timing),
                List.of(
                        number("p50_" + of + "_time", times -> Percentiles.of(times, 0.5)),
                        number("p95_" + of + "_time", times -> Percentiles.of(times, 0.95)),
                        number("p99_" + of + "_time", times -> Percentiles.of(times, 0.99))));
    }

    public static <W, R> List<Column<W>> within(List<Column<R>> columns, Function<W, R> part) {
        return columns.stream().map(column -> column.within(part)).toList();
    }

    @SafeVarargs
    public static <R> List<Column<R>> join(List<Column<R>>... parts) {
        List<Column<R>> all = new ArrayList<>();
        for (List<Column<R>> part : parts) {
            all.addAll(part);
        }
        return List.copyOf(all);
    }
}
