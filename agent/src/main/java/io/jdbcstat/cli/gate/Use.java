package io.jdbcstat.cli.gate;

import io.jdbcstat.stats.EndpointStatement;
import java.util.Collections;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One statement in one scope.
 *
 * @param inFixtures how much of the count a test's set-up and tear-down sent
 * @param onOtherThreads how much of it ran in work that was handed over
 * @param findings their kinds
 * @param callSite for messages only. A baseline keeps none, since lines move
 */
record Use(
        long count,
        long inFixtures,
        long onOtherThreads,
        SortedSet<String> findings,
        @Nullable String callSite) {
    /** The findings that counts alone decide. The others depend on time. */
    static final Set<String> COMPARED_FINDINGS = Set.of("n_plus_one", "unbatched_writes");

    private static final SortedSet<String> NO_FINDINGS = Collections.emptySortedSet();

    static final Use NONE = of(0, null);

    static Use of(long count, @Nullable String callSite) {
        return new Use(count, 0, 0, NO_FINDINGS, callSite);
    }

    static Use ofFinding(String kind, @Nullable String callSite) {
        return new Use(0, 0, 0, new TreeSet<>(Set.of(kind)), callSite);
    }

    /** @param test its count is of all calls, and not the most in one request */
    static Use of(EndpointStatement part, boolean test) {
        long count = test ? Math.round(part.calls()) : part.maxCalls();
        long elsewhere = (long) Math.ceil(count * part.otherThreadCalls() / Math.max(1, part.calls()));
        return new Use(count, Math.round(part.fixtureCalls()), elsewhere, NO_FINDINGS, part.callSite());
    }

    Use withoutFixtures() {
        return inFixtures == 0 ? this : new Use(count - inFixtures, 0, onOtherThreads, findings, callSite);
    }

    Use plus(Use other) {
        return joined(other, Long::sum);
    }

    Use orMore(Use other) {
        return joined(other, Math::max);
    }

    private Use joined(Use other, LongBinaryOperator join) {
        SortedSet<String> kinds = new TreeSet<>(findings);
        kinds.addAll(other.findings);
        boolean ownSite = other.callSite == null || (callSite != null && count >= other.count);
        return new Use(
                join.applyAsLong(count, other.count),
                join.applyAsLong(inFixtures, other.inFixtures),
                join.applyAsLong(onOtherThreads, other.onOtherThreads),
                kinds,
                ownSite ? callSite : other.callSite);
    }
}
