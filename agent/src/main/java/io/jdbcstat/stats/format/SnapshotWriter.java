package io.jdbcstat.stats.format;

import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Coverage;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Writes one snapshot: the columns that people read, and beside them what it takes to get the same records back. */
final class SnapshotWriter {
    private static final List<Column<Totals>> WINDOW_ROW = Columns.figures(
            Figure.CALLS, Figure.SAMPLES, Figure.ERRORS, Figure.ROWS, Figure.EXEC_TIME, Figure.FETCH_TIME);

    private static final List<Column<Totals>> WINDOW_ENDPOINT = Columns.join(
            List.of(Column.count("statements", totals -> totals.count(Figure.CALLS))),
            Columns.figures(Figure.REQUESTS, Figure.REQUEST_TIME),
            Columns.ENDPOINT_SQL);

    private final JsonOutput out;

    /** Call paths repeat the same few frames, and would be most of the file, so they refer to one list. */
    private final Map<String, Integer> frameNumbers = new LinkedHashMap<>();

    SnapshotWriter(JsonOutput out) {
        this.out = out;
    }

    void snapshot(Snapshot snapshot, ExtraFields extra) throws IOException {
        out.field("format", SnapshotJson.FORMAT);
        out.object("info", snapshot.info(), this::info);
        out.objects("statements", snapshot.statements(), row -> {
            statement(row);
            extra.statement(out, row.key());
        });
        out.objects("endpoints", snapshot.endpoints(), this::endpoint);
        out.objects("activity", snapshot.activity(), entry -> {
            ActivityJson.write(entry, out);
            extra.activity(out, entry);
        });
        out.objects("incidents", snapshot.incidents(), incident -> ActivityJson.write(incident, out));
        out.objects("findings", snapshot.findings(), this::finding);
        out.objects("transactions", snapshot.transactions(), this::transactions);
        out.objects("pools", snapshot.pools(), this::pool);
        out.objects("windows", snapshot.windows(), this::window);
        BorrowTimeout timeout = snapshot.lastBorrowTimeout();
        if (timeout == null) {
            out.field("last_borrow_timeout", null);
        } else {
            out.object("last_borrow_timeout", timeout, this::borrowTimeout);
        }
        out.objects("sources", snapshot.sources(), this::source);
        Coverage coverage = snapshot.coverage();
        if (coverage != null) {
            out.object("coverage", coverage, known -> CoverageJson.write(known, out));
        }
        out.values("frames", frameNumbers.keySet());
        extra.snapshot(out);
    }

    private void info(Info info) throws IOException {
        out.columns(Columns.INFO, info);
        out.objects("drivers", info.drivers(), driver -> out.columns(Columns.DRIVER, driver));
        out.objects("restored_runs", info.restoredRuns(), run -> out.columns(Columns.RUN, run));
    }

    private void statement(StatementStats row) throws IOException {
        out.columns(Columns.STATEMENT, row);
        out.object("errors_by_sqlstate", row.errorsBySqlstate(), out::entries);
        out.objects("call_sites", row.callSites(), this::callSite);
        out.objects("slow_examples", row.slowExamples(), this::slowExample);
        bindings(row.bindings());
        out.object("wait_profile", row.waitProfile(), profile -> out.columns(Columns.WAIT_PROFILE, profile));
        out.object("exec_histogram", row.execHistogram(), this::histogram);
        totals(row.totals(), Columns.STATEMENT, Figure::column);
        fraction("plans", row.plan().count());

        unlessZero("exec_squared_deviations", row.exec().squaredDeviations());
        unlessZero("plan_squared_deviations", row.plan().squaredDeviations());
    }

    private void bindings(List<Binding> bindings) throws IOException {
        if (bindings.isEmpty()) {
            out.field("parameter_types", null);
            return;
        }
        out.values("parameter_types", bindings.get(0).types());
        out.objects("bindings", bindings, binding -> {
            out.values("parameter_types", binding.types());
            out.field("call_site", binding.callSite());
        });
    }

    private void endpoint(EndpointStats endpoint) throws IOException {
        out.columns(Columns.ENDPOINT, endpoint);
        out.objects("by_statement", endpoint.byStatement(), this::endpointStatement);
        out.objects("examples", endpoint.examples(), this::requestExample);
        out.object("request_histogram", endpoint.requestTime().histogram(), this::histogram);
        totals(endpoint.totals(), Columns.ENDPOINT, Figure::endpointColumn);
        out.field("timed_requests", endpoint.requestTime().timing().count());
        unlessZero("request_squared_deviations", endpoint.requestTime().timing().squaredDeviations());
    }

    private void endpointStatement(EndpointStatement part) throws IOException {
        out.columns(Columns.ENDPOINT_STATEMENT, part);
        fraction("calls", part.calls());
        fraction("rows", part.rows());
        if (part.callSites().size() > 1) {
            out.values(
                    "other_call_sites",
                    part.callSites().subList(1, part.callSites().size()));
        }
        unlessZero("fixture_calls", part.fixtureCalls());
        unlessZero("other_thread_calls", part.otherThreadCalls());
    }

    private void requestExample(RequestExample example) throws IOException {
        out.columns(Columns.REQUEST_EXAMPLE, example);
        out.objects("steps", example.steps(), step -> out.columns(Columns.REQUEST_STEP, step));
    }

    private void callSite(CallSite site) throws IOException {
        out.columns(Columns.CALL_SITE, site);
        fraction("calls", site.calls());
        out.objects("stacks", site.stacks(), path -> callPath(path, "calls", "total_exec_time"));
    }

    private void callPath(CallPath path, String count, String time) throws IOException {
        List<Integer> numbers = new ArrayList<>(path.frames().size());
        for (String frame : path.frames()) {
            numbers.add(frameNumbers.computeIfAbsent(frame, unseen -> frameNumbers.size()));
        }
        out.values("frames", numbers);
        estimate(count, path.calls());
        out.field(time, path.totalExecTime());
        out.field("samples", path.samples());
    }

    private void slowExample(SlowExample example) throws IOException {
        out.columns(Columns.SLOW_EXAMPLE, example);
        out.values("stack", example.stack());
    }

    private void finding(Finding finding) throws IOException {
        out.columns(Columns.FINDING, finding);
        out.object("evidence", finding.evidence(), out::entries);
        out.values("stack", finding.stack());
    }

    private void transactions(TransactionStats stats) throws IOException {
        out.columns(Columns.TRANSACTION, stats);
        fraction("statements", stats.statements());
        distribution("transaction", stats.length());
        distribution("commit", stats.commits());
        distribution("rollback", stats.rollbacks());
    }

    private void pool(PoolStats pool) throws IOException {
        out.columns(Columns.POOL, pool);
        out.objects("borrow_sites", pool.borrowSites(), this::borrowSite);
        distribution("wait", pool.waits());
        distribution("hold", pool.holds());
    }

    private void borrowSite(BorrowSite site) throws IOException {
        out.columns(Columns.BORROW_SITE, site);
        fraction("borrows", site.borrows());
        out.objects("stacks", site.stacks(), path -> callPath(path, "borrows", "total_hold_time"));
    }

    private void window(Window window) throws IOException {
        out.field("start", window.start().toString());
        out.field("observed_ms", Math.max(0, window.observedMs()));
        if (window.lengthMs() != Window.MINUTE_MS) {
            out.field("length_ms", window.lengthMs());
        }
        unlessZero("peak_load", window.peakLoad());
        if (!window.timeByJvm().isEmpty()) {
            out.object("time_by_jvm", window.timeByJvm(), out::entries);
        }
        out.objects("statements", window.statements(), this::windowRow);
        out.objects("endpoints", window.endpoints(), this::windowEndpoint);
    }

    private void windowRow(WindowRow row) throws IOException {
        out.columns(Columns.KEY, row.key());
        out.columns(WINDOW_ROW, row.totals());
        totals(row.totals(), WINDOW_ROW, Figure::column);
        if (row.execHistogram() != null) {
            out.object("exec_histogram", row.execHistogram(), this::histogram);
        }
    }

    private void windowEndpoint(WindowEndpoint gain) throws IOException {
        out.field("name", gain.name());
        out.columns(WINDOW_ENDPOINT, gain.totals());
        totals(gain.totals(), WINDOW_ENDPOINT, Figure::endpointColumn);
        if (gain.requestHistogram() != null) {
            out.object("request_histogram", gain.requestHistogram(), this::histogram);
        }
    }

    /** What the columns that were written leave out: fractions, and the figures that have no column. */
    private void totals(Totals totals, List<? extends Column<?>> written, Function<Figure, String> names)
            throws IOException {
        for (Figure figure : Figure.ALL) {
            String name = names.apply(figure);
            double value = totals.get(figure);
            boolean amount = figure.kind() == Figure.Kind.AMOUNT || figure.kind() == Figure.Kind.BALANCE;
            if (value != 0 && figure.kind() == Figure.Kind.BALANCE) {
                out.signedField(name, value);
            } else if (value != 0
                    && written.stream().noneMatch(column -> column.name().equals(name))) {
                out.field(name, amount ? value : (double) Math.round(value));
            }
            if (!amount) {
                fraction(name, value);
            }
        }
    }

    private void borrowTimeout(BorrowTimeout timeout) throws IOException {
        out.field("at", timeout.at().toString());
        out.field("pool", timeout.pool());
        out.field("source", timeout.source());
        out.objects("activity", timeout.activity(), entry -> ActivityJson.write(entry, out));
    }

    private void source(SourceTotals source) throws IOException {
        out.object("info", source.info(), this::info);
        estimate("calls", source.calls());
        out.field("errors", source.errors());
        estimate("rows", source.rows());
        out.field("total_exec_time", source.totalExecTime());
        out.field("p99_exec_time", source.p99ExecTime());
        out.field("exact", source.exact());
        out.objects("statements", source.statements(), this::windowRow);
        out.objects("endpoints", source.endpoints(), this::windowEndpoint);
    }

    private void distribution(String of, Distribution times) throws IOException {
        fraction(of + "s", times.timing().count());
        unlessZero(of + "_squared_deviations", times.timing().squaredDeviations());
        out.object(of + "_histogram", times.histogram(), this::histogram);
    }

    private void histogram(Histogram histogram) throws IOException {
        int bins = histogram.size();
        out.values(
                "indexes", IntStream.range(0, bins).mapToObj(histogram::index).toList());
        out.values("counts", IntStream.range(0, bins).mapToObj(histogram::count).toList());
    }

    private void estimate(String name, double count) throws IOException {
        out.field(name, Math.max(0, Math.round(count)));
        fraction(name, count);
    }

    private void fraction(String name, double count) throws IOException {
        if (count != Math.rint(count)) {
            out.field(name + JsonObject.UNROUNDED, count);
        }
    }

    private void unlessZero(String name, double value) throws IOException {
        if (value != 0) {
            out.field(name, value);
        }
    }
}
