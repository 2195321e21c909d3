package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.TransactionEnd;
import io.jdbcstat.stats.TransactionStats;
import org.jspecify.annotations.Nullable;

/** The running statistics of one database's transactions. */
public final class TransactionRow {
    private final String db;
    private final @Nullable String user;
    private final RunningDistribution commits = new RunningDistribution();
    private final RunningDistribution rollbacks = new RunningDistribution();
    private final RunningDistribution lengths = new RunningDistribution();
    private long failures;
    private double statements;
    boolean exact = true;

    TransactionRow(String db, @Nullable String user) {
        this.db = db;
        this.user = user;
    }

    public void add(TransactionEnd end) {
        (end.committed ? commits : rollbacks).add(end.nanos);
        failures += end.failed ? 1 : 0;
        if (end.statements > 0) {
            lengths.add(end.lengthNanos);
            statements += end.statements;
        }
    }

    public void addCounted(long moreCommits, long moreRollbacks, long moreFailures, long transactions, long inside) {
        commits.addUntimed((double) moreCommits);
        rollbacks.addUntimed((double) moreRollbacks);
        lengths.addUntimed((double) transactions);
        failures += moreFailures;
        statements += (double) inside;
        exact = false;
    }

    public void restore(TransactionStats saved) {
        commits.restore(saved.commits());
        rollbacks.restore(saved.rollbacks());
        lengths.restore(saved.length());
        failures += saved.failures();
        statements += saved.statements();
        exact &= saved.exact();
    }

    void resetExtremes() {
        commits.moments.resetExtremes();
        rollbacks.moments.resetExtremes();
        lengths.moments.resetExtremes();
    }

    TransactionStats toStats() {
        return new TransactionStats(
                db,
                user,
                commits.toDistribution(),
                rollbacks.toDistribution(),
                failures,
                lengths.toDistribution(),
                statements,
                exact);
    }

    long bytes() {
        return db.length() + commits.bytes() + rollbacks.bytes() + lengths.bytes();
    }
}
