package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Distribution;
import io.jdbcstat.stats.EndpointStatement;
import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.Figure;
import io.jdbcstat.stats.Histogram;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.Timing;
import io.jdbcstat.stats.Totals;
import io.jdbcstat.stats.WaitProfile;
import io.jdbcstat.stats.WindowEndpoint;
import io.jdbcstat.stats.WindowRow;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the rows of a period's snapshot from what was gained in it. Extremes and spread come from the histogram. */
public final class Gains {
    private Gains() {}

    public static StatementStats statement(
            WindowRow gain, String query, boolean exact, Map<String, Long> errorsBySqlstate, Span span) {
        Totals totals = gain.totals();
        Distribution times = times(gain.calls(), totals.get(Figure.EXEC_TIME), gain.execHistogram());
        return new StatementStats(
                gain.key(),
                query,
                exact,
                totals,
                errorsBySqlstate,
                times.timing(),
                times.histogram(),
                null,
                Timing.NONE,
                WaitProfile.NONE,
                span.from(),
                span.from(),
                span.to(),
                List.of(),
                List.of(),
                List.of());
    }

    /** A row of zeros, which is there for its text. */
    public static StatementStats emptyStatement(StatementKey key, String query, Span span) {
        return statement(Sums.nothing(key), query, true, Map.of(), span);
    }

    public static EndpointStats emptyEndpoint(String name, String kind, Span span) {
        return endpoint(new WindowEndpoint(name, Totals.NONE, null), kind, true, List.of(), span);
    }

    public static EndpointStats endpoint(
            WindowEndpoint gain, String kind, boolean exact, List<EndpointStatement> byStatement, Span span) {
        Totals totals = gain.totals();
        return new EndpointStats(
                gain.name(),
                kind,
                exact,
                totals,
                0,
                times(totals.get(Figure.REQUESTS), totals.get(Figure.REQUEST_TIME), gain.requestHistogram()),
                byStatement,
                List.of(),
                span.from());
    }

    /** Without a histogram the extremes are unknown, and 0. */
    public static Distribution times(double count, double total, @Nullable Histogram histogram) {
        if (histogram == null || histogram.size() == 0 || count == 0) {
            return new Distribution(new Timing(count, total, 0, 0, 0), Histogram.EMPTY);
        }
        double mean = total / count;
        double spread = histogram.spreadAround(mean);
        boolean one = count <= 1;
        return new Distribution(
                new Timing(
                        count,
                        total,
                        one ? mean : Math.min(mean, histogram.value(0)),
                        one ? mean : Math.max(mean, histogram.value(histogram.size() - 1)),
                        one ? 0 : count * spread * spread),
                histogram);
    }
}
