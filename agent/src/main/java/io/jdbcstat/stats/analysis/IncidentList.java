package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.Incident;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Puts together the incidents of several snapshots. */
public final class IncidentList {
    private IncidentList() {}

    /** Each incident once, as it was told last. The oldest come first. */
    public static List<Incident> of(Collection<Incident> tellings) {
        Map<List<Object>, Incident> latest = new LinkedHashMap<>();
        tellings.forEach(one -> latest.put(Arrays.asList(one.kind(), one.start(), one.pool()), one));
        return latest.values().stream()
                .sorted(Comparator.comparing(Incident::start))
                .toList();
    }
}
