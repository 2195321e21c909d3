package io.jdbcstat.aggregate.table;

import io.jdbcstat.event.Event;
import io.jdbcstat.stats.TransactionStats;
import io.jdbcstat.stats.analysis.Sums;
import org.jspecify.annotations.Nullable;

/** The running statistics of one database's transactions. */
public final class TransactionRow extends Inheritor<TransactionStats> {
    private final String db;
    private final @Nullable String user;
    private final RunningDistribution commits = new RunningDistribution();
    private final RunningDistribution rollbacks = new RunningDistribution();
    private final RunningDistribution lengths = new RunningDistribution();
    private long failures;
    private long statements;
    private long earlierFailures;
    private long earlierStatements;

    TransactionRow(String db, @Nullable String user) {
        this.db = db;
        this.user = user;
    }

    /** {@code inside}: its statements; 0 if no transaction was open. */
    public void add(long header, long nanos, long lengthNanos, long inside) {
        (Event.kind(header) == Event.COMMIT ? commits : rollbacks).add(nanos, Event.weight(header));
        failures += Event.is(header, Event.FAILED) ? 1 : 0;
        if (inside > 0) {
            lengths.add(lengthNanos, Event.weight(header));
            statements += inside;
        }
    }

    public void add(boolean committed, Unsampled ends, long moreFailures, Unsampled moreLengths, long inside) {
        (committed ? commits : rollbacks).moments.add(ends);
        lengths.moments.add(moreLengths);
        failures += moreFailures;
        statements += inside;
        markEstimated();
    }

    @Override
    TransactionStats sum(TransactionStats first, TransactionStats second) {
        return Sums.of(first, second);
    }

    void resetExtremes() {
        commits.moments.resetExtremes();
        rollbacks.moments.resetExtremes();
        lengths.moments.resetExtremes();
        inherited = inherited == null ? null : Extremes.reset(inherited);
    }

    TransactionStats toStats() {
        return withInherited(new TransactionStats(
                db,
                user,
                commits.toDistribution(),
                rollbacks.toDistribution(),
                failures,
                lengths.toDistribution(),
                (double) statements,
                exact));
    }

    /** What the running minute has added; null if nothing. */
    @Nullable
    TransactionStats minute() {
        return commits.isIdle() && rollbacks.isIdle()
                ? null
                : new TransactionStats(
                        db,
                        user,
                        commits.minute(),
                        rollbacks.minute(),
                        failures - earlierFailures,
                        lengths.minute(),
                        (double) (statements - earlierStatements),
                        exact);
    }

    void closeMinute() {
        commits.closeMinute();
        rollbacks.closeMinute();
        lengths.closeMinute();
        earlierFailures = failures;
        earlierStatements = statements;
    }

    long bytes() {
        return db.length() + commits.bytes() + rollbacks.bytes() + lengths.bytes();
    }
}
