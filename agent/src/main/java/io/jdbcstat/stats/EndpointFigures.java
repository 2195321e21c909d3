package io.jdbcstat.stats;

/** The sums of an endpoint over some stretch of time, by name. */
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
        return totals().get(Figure.EXEC_TIME);
    }

    default double totalFetchTime() {
        return totals().get(Figure.FETCH_TIME);
    }

    /** Waiting for a pool. */
    default double totalWaitTime() {
        return totals().get(Figure.WAIT_TIME);
    }

    default double totalCommitTime() {
        return totals().get(Figure.COMMIT_TIME);
    }

    /** Pool wait, execute, fetch and commit together. */
    default double totalSqlTime() {
        return totalWaitTime() + totalExecTime() + totalFetchTime() + totalCommitTime();
    }

    /** What the requests spent on anything but SQL. */
    default double totalRestTime() {
        return Math.max(0, totalRequestTime() - totalSqlTime());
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
