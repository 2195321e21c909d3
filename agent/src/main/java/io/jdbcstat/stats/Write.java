package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/** A statement with which an open transaction has written or locked, and the line that sent it. */
public record Write(long queryId, String query, @Nullable String callSite) {
    /** Ends a list that had no room for all. */
    public static final Write OTHERS = new Write(StatementKey.OTHER.queryId(), StatementKey.OTHER_QUERY, null);
}
