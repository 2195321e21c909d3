package io.jdbcstat.aggregate.table;

import io.jdbcstat.stats.analysis.Sums;
import org.jspecify.annotations.Nullable;

/**
 * A row. Beside what it counts itself, it may have figures from a saved file or from evicted rows. Those stay a value,
 * and are added as the snapshots of two JVMs are, by {@link Sums}.
 *
 * @param <S> its form in a snapshot
 */
abstract class Inheritor<S> {
    @Nullable
    S inherited;

    /** False once anything of its own was sampled or missed. */
    boolean exact = true;

    abstract S sum(S first, S second);

    /** Adds figures that belong to no minute of this run. */
    public void inherit(S more) {
        inherited = inherited == null ? more : sum(inherited, more);
    }

    final S withInherited(S own) {
        return inherited == null ? own : sum(own, inherited);
    }

    public final void markEstimated() {
        exact = false;
    }
}
