package io.jdbcstat.stats.analysis;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which rows of a sum are whole: one that a part with {@code <other>} did not name may be inside that. */
final class Named<K> {
    private final K other;

    /** Null until a part has had {@code <other>}; then the rows that all such parts named. */
    private @Nullable Set<K> always;

    Named(K other) {
        this.other = other;
    }

    void add(Collection<K> part) {
        if (part.contains(other)) {
            Set<K> named = new HashSet<>(part);
            if (always != null) {
                named.retainAll(always);
            }
            always = named;
        }
    }

    boolean isWhole(K row) {
        return always == null || always.contains(row);
    }
}
