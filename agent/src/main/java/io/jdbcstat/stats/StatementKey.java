package io.jdbcstat.stats;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What makes a row of the table. */
public record StatementKey(
        long queryId, String db, @Nullable String user, boolean toplevel) {
    public static final String OTHER_QUERY = "<other>";
    public static final String UNKNOWN_QUERY = "<unknown>";

    /** The row that evicted rows are folded into. */
    public static final StatementKey OTHER = new StatementKey(0, "", null, true);

    /** The id of a statement whose text the agent never saw. */
    public static final long UNKNOWN_ID = 1;

    public String hexId() {
        return HexFormat.of().toHexDigits(queryId);
    }
}
