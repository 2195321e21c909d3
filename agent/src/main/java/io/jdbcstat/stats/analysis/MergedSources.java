package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.SourceTotals;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.format.Percentiles;
import java.util.ArrayList;
import java.util.List;

/** Each JVM's part in a merge. The more JVMs there are, the fewer statements and endpoints each one keeps. */
final class MergedSources {
    private static final int ENTRIES_FOR_ALL = 20_000;
    private static final int MOST_FOR_ONE = 200;
    private static final int LEAST_FOR_ONE = 10;

    private final List<SourceTotals> sources = new ArrayList<>();
    private int share = MOST_FOR_ONE;

    void add(Snapshot snapshot) {
        for (SourceTotals source : snapshot.sources().isEmpty() ? List.of(totals(snapshot)) : snapshot.sources()) {
            sources.add(trimmed(source));
        }
        int fitting = Math.max(LEAST_FOR_ONE, ENTRIES_FOR_ALL / sources.size());
        if (fitting < share) {
            share = fitting;
            sources.replaceAll(this::trimmed);
        }
    }

    List<SourceTotals> result() {
        return List.copyOf(sources);
    }

    private SourceTotals trimmed(SourceTotals source) {
        return new SourceTotals(
                source.info(),
                source.calls(),
                source.errors(),
                source.rows(),
                source.totalExecTime(),
                source.p99ExecTime(),
                source.exact(),
                Heaviest.withRest(
                        source.statements().stream(),
                        WindowRow::key,
                        WindowRow::plus,
                        MergedSources::asOther,
                        WindowRow::totalExecTime,
                        share),
                Heaviest.withRest(
                        source.endpoints().stream(),
                        WindowEndpoint::name,
                        WindowEndpoint::plus,
                        gain -> gain.as(EndpointStats.OTHER),
                        WindowEndpoint::totalSqlTime,
                        share));
    }

    /** {@code <other>} is a top-level row, and a nested statement's time is already in its outer one's. */
    private static WindowRow asOther(WindowRow row) {
        return row.key().toplevel() ? row.as(StatementKey.OTHER) : Sums.nothing(StatementKey.OTHER);
    }

    private static SourceTotals totals(Snapshot snapshot) {
        Totals totals = Totals.NONE;
        Distribution times = Distribution.NONE;
        boolean exact = true;
        for (StatementStats row : snapshot.statements()) {
            if (row.key().toplevel()) {
                totals = totals.plus(row.totals());
                times = times.plus(new Distribution(row.exec(), row.execHistogram()));
                exact &= row.exact();
            }
        }
        return new SourceTotals(
                snapshot.info(),
                totals.get(Figure.CALLS),
                totals.count(Figure.ERRORS),
                totals.get(Figure.ROWS),
                totals.get(Figure.EXEC_TIME),
                Percentiles.of(times, 0.99),
                exact,
                snapshot.statements().stream()
                        .map(row -> new WindowRow(row.key(), row.totals(), null))
                        .toList(),
                snapshot.endpoints().stream()
                        .map(endpoint -> new WindowEndpoint(endpoint.name(), endpoint.totals(), null))
                        .toList());
    }
}
