package io.jdbcstat.cli.server;

import io.jdbcstat.stats.Binding;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What both sides have seen of a statement, which a plan must agree with.
 *
 * @param rowsPerCall ours, returned or changed; null if no execution has succeeded
 * @param server null without a match
 */
public record SeenStatement(
        StatementKey key,
        String query,
        List<Binding> bindings,
        @Nullable Double rowsPerCall,
        @Nullable ServerComparison server) {

    static SeenStatement of(StatementStats row, ServerStatements statements) {
        double executions = Math.max(row.exec().count(), row.batchEntries()) - (double) row.errors();
        Double rows = executions < 1 ? null : Double.valueOf(row.rows() / executions);
        return new SeenStatement(row.key(), row.query(), row.bindings(), rows, statements.compare(row));
    }

    /** Whether it is of a kind that an index can help: not a SET, a call or the like. */
    public boolean readsTables() {
        return SqlToken.isQueryOrWrite(SqlToken.split(query));
    }

    /** The role that it runs as, which after SET ROLE is not the one that logged in. */
    public @Nullable String role() {
        return server != null && server.role() != null ? server.role() : key.user();
    }

    /**
     * The blocks that a call touches; null if the server does not say. Calls from before our period may have had
     * another plan, so this is the most that ours can have touched.
     */
    public @Nullable Double mostBlocksPerCall() {
        return server == null || server.server().calls() == 0
                ? null
                : Double.valueOf(blocks(server)
                        / Math.max(1, Math.min(server.calls(), server.server().calls())));
    }

    /** The server's own mean; null if it does not say. */
    public @Nullable Double meanBlocksPerCall() {
        return server == null || server.server().calls() == 0
                ? null
                : Double.valueOf(blocks(server) / server.server().calls());
    }

    private static double blocks(ServerComparison row) {
        return row.server().get(Counter.SHARED_BLKS_HIT) + row.server().get(Counter.SHARED_BLKS_READ);
    }
}
