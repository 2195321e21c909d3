package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.StatementKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.agrona.collections.IntHashSet;

/** The endpoints of many JVMs, bounded as {@link Merger} bounds statements. */
final class MergedEndpoints {
    private final int max;
    private final Map<String, EndpointStats> endpoints = new LinkedHashMap<>();
    private final IntHashSet foldedNames = new IntHashSet();

    MergedEndpoints(int max) {
        this.max = max;
    }

    void add(EndpointStats endpoint) {
        boolean whole = !foldedNames.contains(endpoint.name().hashCode());
        endpoints.merge(
                endpoint.name(), endpoint.as(endpoint.name(), endpoint.kind(), endpoint.exact() && whole), Sums::of);
    }

    /** Moves the endpoints past the bound to {@code <other>}, and returns their names. */
    List<String> foldExcess() {
        if (endpoints.size() <= max) {
            return List.of();
        }
        List<String> excess = byTime().stream()
                .map(EndpointStats::name)
                .filter(name -> !name.equals(EndpointStats.NONE) && !name.equals(EndpointStats.OTHER))
                .skip(max)
                .toList();
        for (String name : excess) {
            endpoints.merge(
                    EndpointStats.OTHER, Sums.asOther(Objects.requireNonNull(endpoints.remove(name))), Sums::of);
            foldedNames.add(name.hashCode());
        }
        return excess;
    }

    /** @param folded whether a statement has gone into {@code <other>} */
    List<EndpointStats> result(Predicate<StatementKey> folded) {
        return byTime().stream()
                .map(endpoint -> endpoint.withDetails(
                        Sums.byStatement(endpoint.byStatement().stream()
                                .map(part -> folded.test(part.key()) ? part.asOther() : part)),
                        endpoint.examples()))
                .toList();
    }

    private List<EndpointStats> byTime() {
        return Heaviest.of(endpoints.values(), EndpointStats::totalSqlTime, endpoints.size());
    }
}
