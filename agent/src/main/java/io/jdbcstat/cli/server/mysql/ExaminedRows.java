package io.jdbcstat.cli.server.mysql;

import io.jdbcstat.cli.server.Advice;
import io.jdbcstat.cli.server.Counter;
import io.jdbcstat.cli.server.SeenStatement;
import io.jdbcstat.cli.server.ServerComparison;
import io.jdbcstat.cli.server.ServerStats;
import io.jdbcstat.cli.server.Verdicts;
import io.jdbcstat.cli.server.Verdicts.NotJudged;
import io.jdbcstat.show.text.Units;
import java.util.ArrayList;
import java.util.List;

/** Names the statements that examine far more rows than they return or change. */
final class ExaminedRows {
    private static final double LEAST_EXAMINED = 1000;
    private static final double FAR_MORE = 100;

    private ExaminedRows() {}

    static Verdicts judge(List<SeenStatement> statements) {
        List<Advice> advice = new ArrayList<>();
        List<NotJudged> notJudged = new ArrayList<>();
        int judged = 0;
        for (SeenStatement statement : statements) {
            if (!statement.readsTables()) {
                continue;
            }
            ServerComparison comparison = statement.server();
            if (comparison == null) {
                notJudged.add(new NotJudged(
                        statement,
                        "no digest was found for it; that needs performance_schema, and useServerPrepStmts=false"));
            } else if (!examinesFarMore(comparison.server())) {
                judged++;
            } else if (comparison.shared()) {
                notJudged.add(new NotJudged(
                        statement,
                        "its digest examines " + examined(comparison.server()) + " rows for each call, but covers other"
                                + " statements too; raise max_digest_length and performance_schema_max_digest_length"));
            } else {
                judged++;
                advice.add(advice(statement, comparison.server()));
            }
        }
        return new Verdicts(advice, judged, notJudged);
    }

    private static boolean examinesFarMore(ServerStats stats) {
        return stats.perCall(Counter.ROWS_EXAMINED) >= Math.max(LEAST_EXAMINED, FAR_MORE * stats.perCall(Counter.ROWS));
    }

    private static String examined(ServerStats stats) {
        return Units.number(stats.perCall(Counter.ROWS_EXAMINED));
    }

    private static Advice advice(SeenStatement statement, ServerStats stats) {
        return new Advice(
                Advice.Kind.INDEX,
                "Too many rows examined",
                List.of(
                        "Each call examines " + examined(stats) + " rows and returns or changes "
                                + Units.number(stats.perCall(Counter.ROWS)) + ", and "
                                + Units.wholePercent(stats.get(Counter.NO_INDEX_USED), stats.calls())
                                + " of the calls use no index.",
                        "Unproven: unless it adds those rows up, run EXPLAIN with real values to see which index it"
                                + " lacks."),
                null,
                null,
                List.of(statement),
                null);
    }
}
