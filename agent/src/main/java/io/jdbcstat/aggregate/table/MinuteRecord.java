package io.jdbcstat.aggregate.table;

import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Info;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import io.jdbcstat.stats.analysis.Gains;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes what history keeps of the running minute: a snapshot of its gains, which needs the tables no more. */
public final class MinuteRecord {
    private static final int MAX_STATEMENTS = 1000;
    private static final int MAX_ENDPOINTS = 300;

    private MinuteRecord() {}

    public static Snapshot of(Tables tables, Info info, CallSiteChooser chooser) {
        Span span = info.span();
        List<StatementStats> statements = statements(tables, span);
        Set<StatementKey> named = statements.stream().map(StatementStats::key).collect(Collectors.toSet());
        return new Snapshot(
                info,
                statements,
                List.of(),
                List.of(),
                tables.minuteTransactions(),
                tables.minutePools(),
                List.of(),
                null,
                List.of(),
                endpoints(tables, span, named, chooser));
    }

    private static List<StatementStats> statements(Tables tables, Span span) {
        List<StatementStats> statements = new ArrayList<>();
        WindowRow rest = null;
        for (StatementRow row : MinuteWindows.mostTimeFirst(tables.statements.rows())) {
            boolean fits = statements.size() < MAX_STATEMENTS && !row.key.equals(StatementKey.OTHER);
            WindowRow gain = row.minute(fits);
            if (gain != null && fits) {
                statements.add(Gains.statement(gain, row.query, row.isExactIn(gain), row.minuteErrors(), span));
            } else if (gain != null && row.key.toplevel()) {
                rest = rest == null ? gain.as(StatementKey.OTHER) : rest.plus(gain);
            }
        }
        if (rest != null) {
            statements.add(Gains.statement(rest, StatementKey.OTHER_QUERY, rest.callsVariance() == 0, Map.of(), span));
        }
        return statements;
    }

    private static List<EndpointStats> endpoints(
            Tables tables, Span span, Set<StatementKey> named, CallSiteChooser chooser) {
        List<EndpointStats> endpoints = new ArrayList<>();
        WindowEndpoint rest = null;
        for (EndpointRow row : MinuteWindows.mostTimeFirst(tables.allEndpoints())) {
            boolean fits = row.name.equals(EndpointStats.NONE)
                    || (endpoints.size() < MAX_ENDPOINTS && !row.name.equals(EndpointStats.OTHER));
            WindowEndpoint gain = row.minute(fits);
            if (gain != null && fits) {
                endpoints.add(Gains.endpoint(gain, row.kind, row.exact, row.minuteParts(tables, named, chooser), span));
            } else if (gain != null) {
                rest = rest == null ? gain.as(EndpointStats.OTHER) : rest.plus(gain);
            }
        }
        if (rest != null) {
            boolean exact = rest.totals().get(Figure.CALLS_VARIANCE) == 0;
            endpoints.add(Gains.endpoint(rest, EndpointStats.OTHER_KIND, exact, List.of(), span));
        }
        return endpoints;
    }
}
