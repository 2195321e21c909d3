package io.jdbcstat.show.report;

import static io.jdbcstat.stats.format.Column.count;
import static io.jdbcstat.stats.format.Column.flag;
import static io.jdbcstat.stats.format.Column.instant;
import static io.jdbcstat.stats.format.Column.number;
import static io.jdbcstat.stats.format.Column.optionalCount;
import static io.jdbcstat.stats.format.Column.optionalNumber;
import static io.jdbcstat.stats.format.Column.rounded;
import static io.jdbcstat.stats.format.Column.text;

import com.datadoghq.sketch.ddsketch.store.Store;
import com.datadoghq.sketch.ddsketch.store.UnboundedSizeDenseStore;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.Window;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Period;
import io.jdbcstat.stats.analysis.PeriodEndpoint;
import io.jdbcstat.stats.analysis.PeriodRow;
import io.jdbcstat.stats.format.Column;
import io.jdbcstat.stats.format.Columns;
import io.jdbcstat.stats.format.JsonOutput;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Writes the figures of each period that the page offers, and of each recent minute for its charts. */
final class PeriodFigures {
    private static final List<Integer> LAST_MINUTES = List.of(15, 5, 1);
    private static final int WHOLE_RUN = 0;

    private static final List<Column<Integer>> LAST =
            List.of(optionalCount("last", minutes -> minutes == WHOLE_RUN ? null : Long.valueOf(minutes)));

    private static final List<Column<Period>> TOTALS = List.of(
            instant("start", Period::start),
            count("length_ms", Period::clockMs),
            flag("exact", Period::exact),
            rounded("calls", Period::calls),
            number("calls_per_second", period -> period.perClockSecond(period.calls())),
            count("errors", Period::errors),
            number("total_exec_time", Period::totalTime),
            number("total_fetch_time", period -> sum(period, WindowRow::totalFetchTime)),
            rounded("rows", period -> sum(period, WindowRow::rows)),
            optionalNumber(
                    "mean_exec_time", period -> period.calls() == 0 ? null : period.totalTime() / period.calls()),
            optionalNumber("p50_exec_time", period -> percentile(period, 0.5)),
            optionalNumber("p99_exec_time", period -> percentile(period, 0.99)));

    private final Snapshot snapshot;
    private final JsonOutput json;
    private final Map<StatementKey, Integer> rowNumbers = new HashMap<>();

    PeriodFigures(Snapshot snapshot, JsonOutput json) {
        this.snapshot = snapshot;
        this.json = json;
        for (int number = 0; number < snapshot.statements().size(); number++) {
            rowNumbers.put(snapshot.statements().get(number).key(), number);
        }
    }

    /** One period is held at a time. */
    void write() throws IOException {
        json.objects("periods", choices(), minutes -> {
            Period period =
                    minutes == WHOLE_RUN ? Period.whole(snapshot) : Period.last(snapshot, Duration.ofMinutes(minutes));
            json.columns(LAST, minutes);
            writeSpan(period, Columns.join(chartColumns(period), tableColumns(period)));
        });
        json.objects("minutes", snapshot.windows(), window -> {
            Period minute = minute(window);
            writeSpan(minute, chartColumns(minute));
        });
    }

    /** In minutes. A length that would show the same as a longer one is left out. */
    private List<Integer> choices() {
        List<Integer> choices = new ArrayList<>(List.of(WHOLE_RUN));
        Instant start = snapshot.info().statsReset();
        for (int minutes : LAST_MINUTES) {
            Period period = Period.last(snapshot, Duration.ofMinutes(minutes));
            if (period.observedMs() > 0 && period.start().isAfter(start)) {
                choices.add(minutes);
                start = period.start();
            }
        }
        return choices;
    }

    private Period minute(Window window) {
        Instant end = window.start().truncatedTo(ChronoUnit.MINUTES).plusSeconds(60);
        return Period.beforeLast(
                snapshot.withWindows(List.of(window)),
                Duration.between(end, snapshot.info().takenAt()));
    }

    private void writeSpan(Period period, List<Column<PeriodRow>> rowColumns) throws IOException {
        json.columns(TOTALS, period);
        json.objects("statements", period.rows(), row -> json.columns(rowColumns, row));
        List<Column<PeriodEndpoint>> endpointColumns = endpointColumns(period);
        json.objects("endpoints", period.endpoints(), endpoint -> json.columns(endpointColumns, endpoint));
    }

    private List<Column<PeriodRow>> chartColumns(Period period) {
        return List.of(
                count("row", row -> Objects.requireNonNull(rowNumbers.get(row.key()))),
                rounded("calls", PeriodRow::calls),
                number("calls_per_second", row -> period.perClockSecond(row.calls())),
                count("errors", row -> row.gain().errors()),
                number("total_exec_time", PeriodRow::total),
                number("mean_exec_time", PeriodRow::mean),
                optionalNumber("p99_exec_time", row -> row.percentile(0.99)));
    }

    private static List<Column<PeriodRow>> tableColumns(Period period) {
        double allTime = period.totalTime();
        return List.of(
                flag("exact", PeriodRow::exact),
                number("calls_error", PeriodRow::callsError),
                number("share", row -> allTime == 0 ? 0 : row.total() / allTime),
                optionalNumber("p50_exec_time", row -> row.percentile(0.5)),
                optionalNumber("p95_exec_time", row -> row.percentile(0.95)),
                optionalNumber("max_exec_time", PeriodRow::max),
                number("total_fetch_time", row -> row.gain().totalFetchTime()),
                rounded("rows", row -> row.gain().rows()),
                number("rows_per_call", PeriodRow::rowsPerCall));
    }

    private static List<Column<PeriodEndpoint>> endpointColumns(Period period) {
        return List.of(
                text("name", PeriodEndpoint::name),
                flag("exact", PeriodEndpoint::exact),
                count("requests", PeriodEndpoint::requests),
                number("requests_per_second", endpoint -> period.perClockSecond((double) endpoint.requests())),
                count("statements", PeriodEndpoint::statements),
                ofRequests("statements_per_request", PeriodEndpoint::statementsPerRequest),
                optionalCount("max_statements", PeriodEndpoint::maxStatements),
                number("total_request_time", PeriodEndpoint::totalRequestTime),
                ofRequests("mean_request_time", PeriodEndpoint::meanRequestTime),
                optionalNumber("p50_request_time", endpoint -> endpoint.percentile(0.5)),
                optionalNumber("p99_request_time", endpoint -> endpoint.percentile(0.99)),
                optionalNumber("max_request_time", PeriodEndpoint::maxRequestTime),
                number("total_wait_time", PeriodEndpoint::totalWaitTime),
                number("total_exec_time", PeriodEndpoint::totalExecTime),
                number("total_fetch_time", PeriodEndpoint::totalFetchTime),
                number("total_commit_time", PeriodEndpoint::totalCommitTime),
                number("total_sql_time", PeriodEndpoint::totalSqlTime),
                number("total_rest_time", PeriodEndpoint::totalRestTime),
                count("transactions", PeriodEndpoint::transactions),
                count("errors", PeriodEndpoint::errors),
                rounded("rows", PeriodEndpoint::rows));
    }

    /** Unknown where there was no request. */
    private static Column<PeriodEndpoint> ofRequests(String name, ToDoubleFunction<PeriodEndpoint> figure) {
        return optionalNumber(name, endpoint -> endpoint.requests() == 0 ? null : figure.applyAsDouble(endpoint));
    }

    private static double sum(Period period, ToDoubleFunction<WindowRow> figure) {
        return period.topLevelRows().stream()
                .map(PeriodRow::gain)
                .mapToDouble(figure)
                .sum();
    }

    /** Of all statements together; unknown unless the durations of every one were kept. */
    private static @Nullable Double percentile(Period period, double share) {
        Store all = new UnboundedSizeDenseStore();
        double longest = 0;
        for (PeriodRow row : period.topLevelRows()) {
            Histogram durations = row.gain().execHistogram();
            if (durations == null) {
                return null;
            }
            durations.addTo(all);
            longest = Math.max(longest, Objects.requireNonNullElse(row.max(), 0.0));
        }
        return all.isEmpty() ? null : Math.min(longest, Histogram.of(all).percentile(share));
    }
}
