package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * The transactions of one database and user.
 *
 * @param commits time inside the commit call; its count is the number of commits
 * @param failures commits and rollbacks that threw
 * @param length from the first statement to the end of the commit or rollback; its count is the transactions
 * @param statements executions inside those transactions
 * @param exact false when some of the times were sampled
 */
public record TransactionStats(
        String db,
        @Nullable String user,
        Distribution commits,
        Distribution rollbacks,
        long failures,
        Distribution length,
        double statements,
        boolean exact) {}
