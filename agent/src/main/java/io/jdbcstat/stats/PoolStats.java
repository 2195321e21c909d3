package io.jdbcstat.stats;

import java.util.List;

/**
 * The borrows from one {@code DataSource}.
 *
 * @param waits time inside {@code getConnection}; its count is the borrows, failed ones included
 * @param failures borrows that threw, {@code timeouts} among them
 * @param holds from the borrow to {@code close}
 * @param exact false when some of the times were sampled
 * @param borrowed the connections that are still out
 */
public record PoolStats(
        String name,
        Distribution waits,
        long failures,
        long timeouts,
        Distribution holds,
        List<BorrowSite> borrowSites,
        boolean exact,
        long borrowed) {
    public PoolStats {
        name = Credentials.removedFrom(name);
    }
}
