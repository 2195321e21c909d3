package io.jdbcstat.stats;

import java.util.List;

/**
 * What statements and endpoints count, and what adds up over time and over JVMs. Sums, differences, minutes and files
 * all follow this list. A statement's figures come first, and the commonest of them first, which keeps its arrays short.
 */
public enum Figure {
    /** Executions. An endpoint shows them as {@code statements}. */
    CALLS("calls", Kind.ESTIMATE),
    SAMPLES("samples", Kind.COUNT),
    ERRORS("errors", Kind.COUNT),
    ROWS("rows", Kind.ESTIMATE),
    EXEC_TIME("total_exec_time", Kind.AMOUNT),
    FETCH_TIME("total_fetch_time", Kind.AMOUNT),
    IDLE_TIME("idle_in_transaction_time", Kind.AMOUNT),
    BATCH_ENTRIES("batch_entries", Kind.ESTIMATE),
    /** Of the estimate of the calls; 0 when every execution was counted. */
    CALLS_VARIANCE("calls_variance", Kind.AMOUNT),
    /** The age of the long calls that have not ended. In a stretch of time, how much that has changed. */
    UNFINISHED_EXEC_TIME("unfinished_exec_time", Kind.BALANCE),
    UNFINISHED_IDLE_TIME("unfinished_idle_time", Kind.BALANCE),

    REQUESTS("requests", Kind.ESTIMATE),
    REQUEST_TIME("total_request_time", Kind.AMOUNT),
    WAIT_TIME("total_wait_time", Kind.AMOUNT),
    COMMIT_TIME("total_commit_time", Kind.AMOUNT),
    TRANSACTIONS("transactions", Kind.ESTIMATE),
    UNFINISHED_WAIT_TIME("unfinished_wait_time", Kind.BALANCE),
    UNFINISHED_COMMIT_TIME("unfinished_commit_time", Kind.BALANCE);

    /** How a figure is written. */
    public enum Kind {
        /** A whole number. */
        COUNT,
        /** A count that sampling leaves with a fraction. It is shown rounded. */
        ESTIMATE,
        /** Any number, such as a time. */
        AMOUNT,
        /** An amount that also falls, so that its gain can be negative. */
        BALANCE
    }

    public static final List<Figure> ALL = List.of(values());

    /** The figures that a statement has. The rest are for endpoints alone. */
    @SuppressWarnings("EnumOrdinal")
    public static final List<Figure> OF_STATEMENT = ALL.subList(0, REQUESTS.ordinal());

    private final String column;
    private final Kind kind;

    Figure(String column, Kind kind) {
        this.column = column;
        this.kind = kind;
    }

    /** Its name in JSON, CSV and JMX. */
    public String column() {
        return column;
    }

    /** Its name as an endpoint's figure. */
    public String endpointColumn() {
        return this == CALLS ? "statements" : column;
    }

    public Kind kind() {
        return kind;
    }
}
