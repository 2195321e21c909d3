package io.jdbcstat.stats.format;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.BorrowSite;
import io.jdbcstat.stats.BorrowTimeout;
import io.jdbcstat.stats.CallPath;
import io.jdbcstat.stats.CallSite;
import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.DriverStatus;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Finding;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.PoolStats;
import io.jdbcstat.stats.RequestExample;
import io.jdbcstat.stats.RequestStep;
import io.jdbcstat.stats.Run;
import io.jdbcstat.stats.RunningTotals;
import io.jdbcstat.stats.SlowExample;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns the parsed objects of one snapshot into its records: the inverse of {@link SnapshotWriter}. */
final class SnapshotRecords {
    /** The bins run from far below a nanosecond to beyond what a long holds. */
    static final int MIN_BIN = -500;

    static final int MAX_BIN = 2000;

    private final Set<StatementKey> statementKeys = new HashSet<>();
    private final Set<String> endpointNames = new HashSet<>();
    private final Map<StatementKey, StatementKey> sharedKeys = new HashMap<>();

    /** The list of frames may come after the call paths that refer to it. */
    private final List<String[]> unnamedPaths = new ArrayList<>();

    private final List<int[]> frameNumbers = new ArrayList<>();

    Info info(JsonObject info) throws BadSnapshotException {
        return new Info(
                info.instant("taken_at"),
                info.count("observed_ms"),
                info.text("host"),
                info.count("pid"),
                info.optionalText("label"),
                info.text("agent_version"),
                info.smallCount("normaliser_version"),
                info.text("sample_rate"),
                info.text("track", "top"),
                info.instant("stats_reset"),
                info.count("dealloc"),
                info.count("dropped"),
                info.count("agent_errors"),
                info.count("memory_bytes"),
                info.objects("drivers", SnapshotRecords::driver),
                info.objects(
                        "restored_runs",
                        run -> new Run(run.text("host"), run.count("pid"), run.instant("stats_reset"))));
    }

    private static DriverStatus driver(JsonObject driver) throws BadSnapshotException {
        return new DriverStatus(
                driver.text("name"), driver.flag("instrumented"), driver.smallCount("classes"), driver.text("reason"));
    }

    StatementStats statement(JsonObject row) throws BadSnapshotException {
        row.require("calls", "total_exec_time");
        StatementKey key = key(row);
        if (!statementKeys.add(key)) {
            throw row.impossible("queryid", "unique for its db, user and toplevel");
        }
        JsonObject waits = row.object("wait_profile");
        return new StatementStats(
                key,
                row.text("query"),
                row.flag("exact"),
                totals(row, Figure.OF_STATEMENT, Figure::column),
                errorsBySqlstate(row),
                timing(row, row.estimate("calls"), "exec"),
                histogram(row.object("exec_histogram")),
                row.optionalNumber("total_cpu_time"),
                timing(row, row.estimate("plans"), "plan"),
                new WaitProfile(
                        waits.number("executing"),
                        waits.number("blocked_in_jvm"),
                        waits.number("fetching"),
                        waits.number("idle_in_transaction")),
                row.instant("stats_since"),
                row.instant("minmax_stats_since"),
                row.instant("last_seen"),
                row.objects("call_sites", this::callSite),
                row.objects("slow_examples", SnapshotRecords::slowExample),
                Binding.union(List.of(), row.objects("bindings", SnapshotRecords::binding)));
    }

    static Map<String, Long> errorsBySqlstate(JsonObject row) throws BadSnapshotException {
        JsonObject states = row.object("errors_by_sqlstate");
        Map<String, Long> errors = new TreeMap<>();
        for (Object state : states.names()) {
            errors.put(state.toString(), states.count(state.toString()));
        }
        return Collections.unmodifiableMap(errors);
    }

    private static Binding binding(JsonObject binding) throws BadSnapshotException {
        return Binding.of(binding.texts("parameter_types"), binding.optionalText("call_site"));
    }

    EndpointStats endpoint(JsonObject endpoint, List<EndpointStatement> byStatement) throws BadSnapshotException {
        endpoint.require("requests", "statements");
        String name = endpoint.text("name");
        if (!endpointNames.add(name)) {
            throw endpoint.impossible("name", "unique");
        }
        double timed = endpoint.number(endpoint.has("timed_requests") ? "timed_requests" : "requests");
        return new EndpointStats(
                name,
                endpoint.text("kind"),
                endpoint.flag("exact"),
                totals(endpoint, Figure.ALL, Figure::endpointColumn),
                endpoint.count("max_statements"),
                new Distribution(timing(endpoint, timed, "request"), histogram(endpoint.object("request_histogram"))),
                byStatement,
                endpoint.objects("examples", this::requestExample),
                endpoint.has("stats_since") ? endpoint.instant("stats_since") : Instant.EPOCH);
    }

    EndpointStatement endpointStatement(JsonObject part) throws BadSnapshotException {
        return new EndpointStatement(
                key(part),
                part.estimate("calls"),
                part.count("max_calls"),
                part.estimate("rows"),
                part.number("total_exec_time"),
                EndpointStatement.sites(Stream.concat(
                        Stream.ofNullable(part.optionalText("call_site")), part.texts("other_call_sites").stream())),
                part.optionalText("thread"),
                part.number("fixture_calls"),
                part.number("other_thread_calls"));
    }

    private RequestExample requestExample(JsonObject example) throws BadSnapshotException {
        return new RequestExample(
                example.instant("at"),
                example.number("request_time"),
                example.count("statements"),
                example.objects("steps", this::requestStep),
                example.count("missing_steps"));
    }

    private RequestStep requestStep(JsonObject step) throws BadSnapshotException {
        return new RequestStep(
                key(step),
                step.number("offset"),
                step.count("calls"),
                step.number("total_exec_time"),
                step.count("rows"),
                step.has("thread") ? step.count("thread") : 1,
                step.optionalNumber("end"),
                step.optionalNumber("gap"));
    }

    private CallSite callSite(JsonObject site) throws BadSnapshotException {
        return new CallSite(
                site.text("frame"),
                site.estimate("calls"),
                site.number("total_exec_time"),
                site.number("idle_in_transaction_time"),
                site.objects("stacks", path -> callPath(path, "calls", "total_exec_time")),
                site.count("samples"));
    }

    private CallPath callPath(JsonObject path, String count, String time) throws BadSnapshotException {
        int[] numbers = path.integers("frames", 0, Integer.MAX_VALUE);
        String[] frames = new String[numbers.length];
        frameNumbers.add(numbers);
        unnamedPaths.add(frames);
        return new CallPath(
                Collections.unmodifiableList(Arrays.asList(frames)),
                path.estimate(count),
                path.number(time),
                path.count("samples"));
    }

    /** Completes the call paths. Call it last. */
    void nameFrames(List<String> frames) throws BadSnapshotException {
        for (int path = 0; path < unnamedPaths.size(); path++) {
            int[] numbers = frameNumbers.get(path);
            for (int depth = 0; depth < numbers.length; depth++) {
                if (numbers[depth] >= frames.size()) {
                    throw BadSnapshotException.damaged(
                            "a stack refers to frame " + numbers[depth] + ", which is missing");
                }
                unnamedPaths.get(path)[depth] = frames.get(numbers[depth]);
            }
        }
    }

    private static SlowExample slowExample(JsonObject example) throws BadSnapshotException {
        return new SlowExample(
                example.instant("at"),
                example.number("exec_time"),
                example.text("thread"),
                example.texts("stack"),
                example.optionalText("sqlstate"),
                example.optionalText("endpoint"));
    }

    Finding finding(JsonObject finding) throws BadSnapshotException {
        Map<String, Double> evidence = finding.numbersByName("evidence");
        return new Finding(
                finding.text("kind"),
                key(finding),
                finding.text("query"),
                finding.optionalText("call_site"),
                finding.text("message"),
                finding.text("cure"),
                finding.optionalId("preceding_queryid"),
                Collections.unmodifiableMap(evidence),
                finding.optionalText("endpoint"),
                finding.count("occurrences"),
                finding.number("total_time"),
                finding.has("last_seen") ? finding.instant("last_seen") : null,
                finding.texts("stack"));
    }

    TransactionStats transactions(JsonObject stats) throws BadSnapshotException {
        return new TransactionStats(
                stats.text("db"),
                stats.optionalText("user"),
                distribution(stats, "commit"),
                distribution(stats, "rollback"),
                stats.count("failures"),
                distribution(stats, "transaction"),
                stats.estimate("statements"),
                stats.flag("exact"));
    }

    PoolStats pool(JsonObject pool) throws BadSnapshotException {
        return new PoolStats(
                pool.text("name"),
                distribution(pool, "wait"),
                pool.count("failures"),
                pool.count("timeouts"),
                distribution(pool, "hold"),
                pool.objects("borrow_sites", this::borrowSite),
                pool.flag("exact"),
                pool.count("borrowed"));
    }

    private BorrowSite borrowSite(JsonObject site) throws BadSnapshotException {
        return new BorrowSite(
                site.text("frame"),
                site.estimate("borrows"),
                site.number("total_hold_time"),
                site.count("samples"),
                site.count("borrowed"),
                site.objects("stacks", path -> callPath(path, "borrows", "total_hold_time")));
    }

    static Window window(JsonObject window, List<WindowRow> rows, List<WindowEndpoint> gains)
            throws BadSnapshotException {
        Map<String, Double> timeByJvm = window.numbersByName("time_by_jvm");
        return new Window(
                window.instant("start"),
                Math.max(Window.MINUTE_MS, window.smallCount("length_ms")),
                window.count("observed_ms"),
                rows,
                gains,
                window.number("peak_load"),
                timeByJvm.isEmpty() ? Map.of() : timeByJvm);
    }

    WindowRow windowRow(JsonObject row) throws BadSnapshotException {
        return new WindowRow(
                key(row),
                totals(row, Figure.OF_STATEMENT, Figure::column),
                row.has("exec_histogram") ? histogram(row.object("exec_histogram")) : null);
    }

    static WindowEndpoint windowEndpoint(JsonObject gain) throws BadSnapshotException {
        return new WindowEndpoint(
                gain.text("name"),
                totals(gain, Figure.ALL, Figure::endpointColumn),
                gain.has("request_histogram") ? histogram(gain.object("request_histogram")) : null);
    }

    private static Totals totals(JsonObject row, List<Figure> figures, Function<Figure, String> names)
            throws BadSnapshotException {
        RunningTotals totals = new RunningTotals(figures);
        for (Figure figure : figures) {
            String name = names.apply(figure);
            totals.add(
                    figure,
                    switch (figure.kind()) {
                        case COUNT -> (double) row.count(name);
                        case ESTIMATE -> row.estimate(name);
                        case AMOUNT -> row.number(name);
                        case BALANCE -> row.signedNumber(name);
                    });
        }
        return totals.toTotals();
    }

    BorrowTimeout borrowTimeout(JsonObject timeout) throws BadSnapshotException {
        return new BorrowTimeout(
                timeout.instant("at"),
                timeout.text("pool"),
                timeout.objects("activity", ActivityJson::activity),
                timeout.optionalText("source"));
    }

    SourceTotals source(JsonObject source) throws BadSnapshotException {
        return new SourceTotals(
                info(source.object("info")),
                source.estimate("calls"),
                source.count("errors"),
                source.estimate("rows"),
                source.number("total_exec_time"),
                source.number("p99_exec_time"),
                source.has("exact") && source.flag("exact"),
                source.objects("statements", this::windowRow),
                source.objects("endpoints", SnapshotRecords::windowEndpoint));
    }

    StatementKey key(JsonObject row) throws BadSnapshotException {
        var key = new StatementKey(row.id("queryid"), row.text("db"), row.optionalText("user"), row.flag("toplevel"));
        return sharedKeys.computeIfAbsent(key, first -> first);
    }

    private static Distribution distribution(JsonObject row, String of) throws BadSnapshotException {
        return new Distribution(timing(row, row.estimate(of + "s"), of), histogram(row.object(of + "_histogram")));
    }

    private static Timing timing(JsonObject row, double count, String of) throws BadSnapshotException {
        return new Timing(
                count,
                row.number("total_" + of + "_time"),
                row.number("min_" + of + "_time"),
                row.number("max_" + of + "_time"),
                row.number(of + "_squared_deviations"));
    }

    private static Histogram histogram(JsonObject histogram) throws BadSnapshotException {
        int[] indexes = histogram.integers("indexes", MIN_BIN, MAX_BIN);
        double[] counts = histogram.numbers("counts");
        if (counts.length != indexes.length) {
            throw histogram.impossible("counts", "as long as indexes");
        }
        Store store = new UnboundedSizeDenseStore();
        for (int bin = 0; bin < indexes.length; bin++) {
            store.add(indexes[bin], counts[bin]);
        }
        return Histogram.of(store);
    }
}
