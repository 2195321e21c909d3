package io.jdbcstat.stats.analysis;

import io.jdbcstat.stats.EndpointStats;
import io.jdbcstat.stats.PoolStats;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** Adds up rows whose names differed only in a secret. A sum stands where the first of its rows did. */
public final class SameNames {
    private SameNames() {}

    public static List<PoolStats> pools(List<PoolStats> pools) {
        return summed(pools, PoolStats::name, Sums::of);
    }

    public static List<EndpointStats> endpoints(List<EndpointStats> endpoints) {
        return summed(endpoints, EndpointStats::name, Sums::of);
    }

    private static <T> List<T> summed(List<T> rows, Function<T, String> name, BinaryOperator<T> plus) {
        Map<String, T> sums = new LinkedHashMap<>();
        rows.forEach(row -> sums.merge(name.apply(row), row, plus));
        return sums.size() == rows.size() ? rows : List.copyOf(sums.values());
    }
}
