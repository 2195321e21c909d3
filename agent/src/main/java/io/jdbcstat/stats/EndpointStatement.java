package io.jdbcstat.stats;

import org.jspecify.annotations.Nullable;

/**
 * One statement's part in an endpoint.
 *
 * @param key {@link StatementKey#OTHER} for those past the bound
 * @param maxCalls the most in one request
 * @param callSite the line that sends it in this endpoint, if known
 * @param thread under {@code <none>}, the thread that sent it last, if known
 */
public record EndpointStatement(
        StatementKey key,
        double calls,
        long maxCalls,
        double rows,
        double totalExecTime,
        @Nullable String callSite,
        @Nullable String thread) {

    public EndpointStatement(
            StatementKey key,
            double calls,
            long maxCalls,
            double rows,
            double totalExecTime,
            @Nullable String callSite) {
        this(key, calls, maxCalls, rows, totalExecTime, callSite, null);
    }
    /** The sum has this one's key, and the call site of the costlier part that knows one. */
    public EndpointStatement plus(EndpointStatement more) {
        boolean ownSite = more.callSite == null || (callSite != null && totalExecTime >= more.totalExecTime);
        return new EndpointStatement(
                key,
                calls + more.calls,
                Math.max(maxCalls, more.maxCalls),
                rows + more.rows,
                totalExecTime + more.totalExecTime,
                ownSite ? callSite : more.callSite,
                (ownSite && thread != null) || more.thread == null ? thread : more.thread);
    }

    /** What was gained since {@code past}. The most calls in a request stay those of all time. */
    public EndpointStatement minus(EndpointStatement past) {
        return new EndpointStatement(
                key,
                Math.max(0, calls - past.calls),
                maxCalls,
                Math.max(0, rows - past.rows),
                Math.max(0, totalExecTime - past.totalExecTime),
                callSite,
                thread);
    }

    public EndpointStatement asOther() {
        return new EndpointStatement(StatementKey.OTHER, calls, maxCalls, rows, totalExecTime, null);
    }
}
