package io.jdbcstat.cli.server;

import org.jspecify.annotations.Nullable;

/**
 * One of our rows beside the server's figures for it.
 *
 * @param calls ours
 * @param totalExecTime of those calls
 * @param exact false if ours are estimates
 * @param batched whether it ran in batches. One is a single call for us and any number for the server, so neither
 *     calls nor means can be compared
 * @param shared whether the server adds it up with others of our rows, which it cannot tell apart
 * @param role the one under which the server counts it; null if that is not one
 */
public record ServerComparison(
        ServerStats server,
        double calls,
        double totalExecTime,
        boolean exact,
        boolean batched,
        boolean shared,
        @Nullable String role) {
    /**
     * Our mean less the server's: the network, the driver, planning, and the commit under auto-commit. Null also if the
     * server's is the higher, which shows that it covers other work than ours.
     */
    public @Nullable Double gap() {
        double gap = totalExecTime / calls - server.meanExecTime();
        return isComparable() && !shared && gap >= 0 ? gap : null;
    }

    /** Our calls as a part of the server's. It passes 1 if the server has counted for a shorter time. */
    public @Nullable Double callShare() {
        return isComparable() ? calls / server.calls() : null;
    }

    private boolean isComparable() {
        return !batched && calls > 0 && server.calls() > 0;
    }
}
