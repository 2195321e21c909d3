package io.jdbcstat.show.text;

import static io.jdbcstat.stats.format.Column.count;
import static io.jdbcstat.stats.format.Column.flag;
import static io.jdbcstat.stats.format.Column.instant;
import static io.jdbcstat.stats.format.Column.number;
import static io.jdbcstat.stats.format.Column.optionalNumber;
import static io.jdbcstat.stats.format.Column.rounded;
import static io.jdbcstat.stats.format.Column.text;
import static io.jdbcstat.stats.format.Columns.join;
import static io.jdbcstat.stats.format.Columns.within;

import io.jdbcstat.stats.analysis.Change;
import io.jdbcstat.stats.analysis.EndpointDiff;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.analysis.StatementDiff;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The fields of the command line's own JSON and CSV. Released names never change; docs/cli.md defines them. */
public final class DataColumns {
    public static final List<Column<Period>> PERIOD = List.of(
            instant("start", Period::start),
            count("observed_ms", Period::observedMs),
            count("missing_ms", Period::missingMs));

    public static final List<Column<PeriodRow>> PERIOD_ROW = join(
            within(Columns.KEY, PeriodRow::key),
            List.of(
                    text("query", row -> row.statement().query()),
                    rounded("calls", PeriodRow::calls),
                    count("samples", row -> row.gain().samples()),
                    flag("exact", PeriodRow::exact),
                    number("calls_error", PeriodRow::callsError),
                    count("errors", row -> row.gain().errors()),
                    rounded("rows", row -> row.gain().rows()),
                    number("total_exec_time", PeriodRow::total),
                    number("mean_exec_time", PeriodRow::mean),
                    optionalNumber("p50_exec_time", row -> row.percentile(0.5)),
                    optionalNumber("p95_exec_time", row -> row.percentile(0.95)),
                    optionalNumber("p99_exec_time", row -> row.percentile(0.99)),
                    number("total_fetch_time", row -> row.gain().totalFetchTime()),
                    text("call_site", row -> row.statement().mainCallSite())));

    public static final List<Column<PeriodEndpoint>> PERIOD_ENDPOINT = List.of(
            text("name", PeriodEndpoint::name),
            text("kind", row -> row.endpoint().kind()),
            flag("exact", PeriodEndpoint::exact),
            count("requests", PeriodEndpoint::requests),
            count("statements", PeriodEndpoint::statements),
            number("total_request_time", PeriodEndpoint::totalRequestTime),
            number("mean_request_time", PeriodEndpoint::meanRequestTime),
            optionalNumber("p50_request_time", row -> row.percentile(0.5)),
            optionalNumber("p95_request_time", row -> row.percentile(0.95)),
            optionalNumber("p99_request_time", row -> row.percentile(0.99)),
            number("total_exec_time", PeriodEndpoint::totalExecTime),
            number("total_fetch_time", PeriodEndpoint::totalFetchTime),
            number("total_wait_time", PeriodEndpoint::totalWaitTime),
            number("total_commit_time", PeriodEndpoint::totalCommitTime),
            count("transactions", PeriodEndpoint::transactions),
            count("errors", PeriodEndpoint::errors),
            rounded("rows", PeriodEndpoint::rows));

    public static final List<Column<StatementDiff>> DIFF_ROW = join(
            within(Columns.KEY, row -> row.statement().key()),
            List.of(
                    text("query", row -> row.statement().query()),
                    text("status", row -> row.status().toString()),
                    flag("exact", StatementDiff::exact),
                    number("added_time_per_second", row -> row.time().added())),
            change("time_per_second", StatementDiff::time),
            change("calls_per_second", StatementDiff::calls),
            perCall("mean_exec_time", StatementDiff::mean, PeriodRow::mean),
            perCall("p99_exec_time", StatementDiff::p99, side -> side.percentile(0.99)),
            perCall("rows_per_call", StatementDiff::rowsPerCall, PeriodRow::rowsPerCall),
            perCall("errors_per_call", StatementDiff::errors, PeriodRow::errorsPerCall),
            List.of(text("call_site", row -> row.statement().mainCallSite())));

    public static final List<Column<EndpointDiff>> DIFF_ENDPOINT = join(
            List.of(text("name", EndpointDiff::name), flag("exact", EndpointDiff::exact)),
            change("time_per_second", EndpointDiff::sqlTime),
            change("requests_per_second", EndpointDiff::requests),
            change("statements_per_request", EndpointDiff::statementsPerRequest),
            change("mean_request_time", EndpointDiff::meanTime));

    private DataColumns() {}

    public static <R> List<Column<R>> change(String name, Function<R, Change> of) {
        return List.of(
                number(name + "_before", row -> of.apply(row).before()),
                number(name + "_after", row -> of.apply(row).after()),
                flag(name + "_changed", row -> DiffText.changed(of.apply(row))));
    }

    /** Each side comes from its own row, since a new or gone statement has one side and no change. */
    private static List<Column<StatementDiff>> perCall(
            String name,
            Function<StatementDiff, @Nullable Change> change,
            Function<PeriodRow, @Nullable Double> figure) {
        Function<@Nullable PeriodRow, @Nullable Double> of = side -> side == null ? null : figure.apply(side);
        return List.of(
                optionalNumber(name + "_before", row -> of.apply(row.before())),
                optionalNumber(name + "_after", row -> of.apply(row.after())),
                flag(name + "_changed", row -> DiffText.changed(change.apply(row))));
    }
}
