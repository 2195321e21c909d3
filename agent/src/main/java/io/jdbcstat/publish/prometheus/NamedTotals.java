package io.jdbcstat.publish.prometheus;

import java.util.HashMap;
import java.util.Map;

/** Running totals by a name such as a pool's. The names past a cap share the name {@code other}. */
final class NamedTotals {
    static final String OTHER = "other";
    static final int MAX_NAMES = 50;

    private final Map<String, SeriesTotals> totals = new HashMap<>();
    private Map<String, SeriesTotals> seen = new HashMap<>();

    void add(String name, SeriesTotals gain) {
        totals.merge(totals.size() < MAX_NAMES || totals.containsKey(name) ? name : OTHER, gain, SeriesTotals::plus);
    }

    /** Adds what these figures gained since the last call. */
    void advance(Map<String, SeriesTotals> now) {
        now.forEach((name, figures) -> add(name, figures.minus(seen.getOrDefault(name, SeriesTotals.ZERO))));
        seen = new HashMap<>(now);
    }

    void forgetAll() {
        seen.clear();
    }

    void discount(Map<String, SeriesTotals> saved) {
        saved.forEach((name, figures) -> seen.merge(name, figures, SeriesTotals::plus));
    }

    Map<String, SeriesTotals> totals() {
        return totals;
    }
}
