package io.jdbcstat.stats;

/** The sums of a statement over some stretch of time, by name. Estimated counts are kept unrounded. */
public interface StatementFigures {
    StatementKey key();

    Totals totals();

    default long samples() {
        return totals().count(Figure.SAMPLES);
    }

    /** Variance of the estimate of the calls; 0 when every execution was counted. */
    default double callsVariance() {
        return totals().get(Figure.CALLS_VARIANCE);
    }

    default long errors() {
        return totals().count(Figure.ERRORS);
    }

    default double rows() {
        return totals().get(Figure.ROWS);
    }

    default double batchEntries() {
        return totals().get(Figure.BATCH_ENTRIES);
    }

    /** With that of the calls that have not ended. */
    default double totalExecTime() {
        return Work.EXECUTING.spentIn(totals());
    }

    /** Without that of the calls that have not ended, and so what a mean is taken of. */
    default double endedExecTime() {
        return totals().get(Figure.EXEC_TIME);
    }

    /** 0 if no call has ended. */
    default double meanExecTime() {
        return totals().per(Figure.EXEC_TIME, Figure.CALLS);
    }

    default double totalFetchTime() {
        return totals().get(Figure.FETCH_TIME);
    }

    default double idleInTransactionTime() {
        return totals().get(Figure.IDLE_TIME);
    }
}
