package io.jdbcstat.stats;

/** The sums of an endpoint over some stretch of time, by name. The times of SQL include calls that have not ended. */
public interface EndpointFigures {
    String name();

    Totals totals();

    /** Ended requests, those without SQL included. */
    default long requests() {
        return totals().count(Figure.REQUESTS);
    }

    /** Executions in all the requests. */
    default long statements() {
        return totals().count(Figure.CALLS);
    }

    default double statementsPerRequest() {
        return perRequest(Figure.CALLS);
    }

    /** 0 without requests, as under {@code <none>}. */
    default double perRequest(Figure figure) {
        return totals().per(figure, Figure.REQUESTS);
    }

    default double totalRequestTime() {
        return totals().get(Figure.REQUEST_TIME);
    }

    default double totalExecTime() {
        return Work.EXECUTING.spentIn(totals());
    }

    default double totalFetchTime() {
        return totals().get(Figure.FETCH_TIME);
    }

    /** Waiting for a pool. */
    default double totalWaitTime() {
        return Work.WAITING.spentIn(totals());
    }

    default double totalCommitTime() {
        return Work.COMMITTING.spentIn(totals());
    }

    /** Pool wait, execute, fetch and commit together. */
    default double totalSqlTime() {
        return totalWaitTime() + totalExecTime() + totalFetchTime() + totalCommitTime();
    }

    /** What the requests spent on anything but SQL. */
    default double totalRestTime() {
        double ended = totals().get(Figure.WAIT_TIME)
                + totals().get(Figure.EXEC_TIME)
                + totalFetchTime()
                + totals().get(Figure.COMMIT_TIME);
        return Math.max(0, totalRequestTime() - ended);
    }

    default long transactions() {
        return totals().count(Figure.TRANSACTIONS);
    }

    default long errors() {
        return totals().count(Figure.ERRORS);
    }

    default double rows() {
        return totals().get(Figure.ROWS);
    }
}
