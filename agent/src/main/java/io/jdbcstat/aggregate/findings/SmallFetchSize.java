package io.jdbcstat.aggregate.findings;

import io.jdbcstat.aggregate.table.StatementRow;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.sql.StatementKind;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stats.Figure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A large result that is read a few rows at a time. */
final class SmallFetchSize extends Rule {
    private static final int MAX_SMALL_SIZE = 50;
    private static final int MIN_FETCHES = 20;

    SmallFetchSize() {
        super("small_fetch_size", "Raise setFetchSize to a few hundred: each fetch can be a round trip.");
    }

    @Override
    boolean isPerStatement() {
        return true;
    }

    @Override
    void executed(Cases cases, StatementHandle statement, Detail detail, @Nullable String endpoint, long nowMs) {
        boolean small =
                detail.fetchSize > 0 && detail.fetchSize <= MAX_SMALL_SIZE && statement.kind != StatementKind.WRITE;
        Case known = small ? caseOfStatement(cases, statement, endpoint) : cases.ofStatement(statement.key);
        if (known != null && detail.fetchSize > 0) {
            known.worst = detail.fetchSize;
            known.lastSeenMs = nowMs;
        }
    }

    @Override
    @Nullable
    Verdict judge(Case of, @Nullable StatementRow row, CallSiteChooser chooser) {
        if (row == null || of.worst > MAX_SMALL_SIZE || row.mean(Figure.ROWS) < MIN_FETCHES * of.worst) {
            return null;
        }
        return new Verdict(
                "Reads about " + Math.round(row.mean(Figure.ROWS)) + " rows a call with a fetch size of "
                        + (long) of.worst + ".",
                Map.of("fetch_size", of.worst, "rows_per_call", row.mean(Figure.ROWS)),
                Math.round(row.get(Figure.CALLS)),
                row.get(Figure.FETCH_TIME));
    }
}
