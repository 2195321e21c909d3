package io.jdbcstat.stats;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One statement's part in an endpoint.
 *
 * @param key {@link StatementKey#OTHER} for those past the bound
 * @param maxCalls the most in one request
 * @param callSites the lines that send it in this endpoint, the main one first
 * @param thread under {@code <none>}, the thread that sent it last, if known
 * @param fixtureCalls those of its calls that a test's set-up or tear-down made
 * @param otherThreadCalls those that ran in work which a request had handed over
 */
public record EndpointStatement(
        StatementKey key,
        double calls,
        long maxCalls,
        double rows,
        double totalExecTime,
        List<String> callSites,
        @Nullable String thread,
        double fixtureCalls,
        double otherThreadCalls) {
    public static final int MAX_SITES = 8;

    /** From at most one line, on the requests' own threads. */
    public EndpointStatement(
            StatementKey key, double calls, long maxCalls, double rows, double totalExecTime, @Nullable String site) {
        this(key, calls, maxCalls, rows, totalExecTime, site == null ? List.of() : List.of(site), null, 0, 0);
    }

    /** The first few distinct ones of these. */
    public static List<String> sites(Stream<@Nullable String> all) {
        return List.copyOf(
                all.filter(Objects::nonNull).distinct().limit(MAX_SITES).toList());
    }

    /** The main line; null if none is known. */
    public @Nullable String callSite() {
        return callSites.isEmpty() ? null : callSites.get(0);
    }

    /** The sum has this one's key, and the lines of the costlier part first. */
    public EndpointStatement plus(EndpointStatement more) {
        List<EndpointStatement> parts = totalExecTime >= more.totalExecTime ? List.of(this, more) : List.of(more, this);
        return new EndpointStatement(
                key,
                calls + more.calls,
                Math.max(maxCalls, more.maxCalls),
                rows + more.rows,
                totalExecTime + more.totalExecTime,
                sites(parts.stream().flatMap(part -> part.callSites.stream())),
                parts.get(0).thread != null ? parts.get(0).thread : parts.get(1).thread,
                fixtureCalls + more.fixtureCalls,
                otherThreadCalls + more.otherThreadCalls);
    }

    /** What was gained since {@code past}. The most calls in a request stay those of all time. */
    public EndpointStatement minus(EndpointStatement past) {
        return new EndpointStatement(
                key,
                Math.max(0, calls - past.calls),
                maxCalls,
                Math.max(0, rows - past.rows),
                Math.max(0, totalExecTime - past.totalExecTime),
                callSites,
                thread,
                Math.max(0, fixtureCalls - past.fixtureCalls),
                Math.max(0, otherThreadCalls - past.otherThreadCalls));
    }

    /** The same figures under another key, or from other lines. */
    public EndpointStatement as(StatementKey otherKey, List<String> sites) {
        return new EndpointStatement(
                otherKey, calls, maxCalls, rows, totalExecTime, sites, thread, fixtureCalls, otherThreadCalls);
    }

    public EndpointStatement asOther() {
        return new EndpointStatement(
                StatementKey.OTHER,
                calls,
                maxCalls,
                rows,
                totalExecTime,
                List.of(),
                null,
                fixtureCalls,
                otherThreadCalls);
    }
}
