package io.jdbcstat.cli.gate;

import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One statement in one scope.
 *
 * @param findings their kinds
 * @param callSite for messages only. A baseline keeps none, since lines move
 */
record Use(long count, SortedSet<String> findings, @Nullable String callSite) {
    /** The findings that counts alone decide. The others depend on time. */
    static final Set<String> COMPARED_FINDINGS = Set.of("n_plus_one", "unbatched_writes");

    static final Use NONE = of(0, null);

    static Use of(long count, @Nullable String callSite) {
        return new Use(count, new TreeSet<>(), callSite);
    }

    static Use ofFinding(String kind, @Nullable String callSite) {
        return new Use(0, new TreeSet<>(Set.of(kind)), callSite);
    }

    Use plus(Use other) {
        return joined(other, count + other.count);
    }

    Use orMore(Use other) {
        return joined(other, Math.max(count, other.count));
    }

    private Use joined(Use other, long newCount) {
        SortedSet<String> kinds = new TreeSet<>(findings);
        kinds.addAll(other.findings);
        boolean ownSite = other.callSite == null || (callSite != null && count >= other.count);
        return new Use(newCount, kinds, ownSite ? callSite : other.callSite);
    }
}
