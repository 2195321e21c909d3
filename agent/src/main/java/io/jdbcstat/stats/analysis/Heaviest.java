package io.jdbcstat.stats.analysis;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Bounds a list by weight. */
public final class Heaviest {
    private Heaviest() {}

    /** The heaviest first; the others are dropped. */
    public static <T> List<T> of(Collection<T> items, ToDoubleFunction<T> weight, int most) {
        return items.stream()
                .sorted(Comparator.comparingDouble(weight).reversed())
                .limit(most)
                .toList();
    }

    /**
     * Adds up the items of one name, and keeps the heaviest. The rest become one last item, so that sums stay true.
     *
     * @param asOther gives an item the name of that last one
     */
    static <T> List<T> withRest(
            Stream<T> items,
            Function<T, Object> name,
            BinaryOperator<T> plus,
            UnaryOperator<T> asOther,
            ToDoubleFunction<T> weight,
            int most) {
        Map<Object, T> sums = new LinkedHashMap<>();
        items.forEach(item -> sums.merge(name.apply(item), item, plus));
        List<T> kept = new ArrayList<>();
        T rest = null;
        for (T item : of(sums.values(), weight, sums.size())) {
            T other = asOther.apply(item);
            if (kept.size() < most && !name.apply(item).equals(name.apply(other))) {
                kept.add(item);
            } else {
                rest = rest == null ? other : plus.apply(rest, other);
            }
        }
        if (rest != null) {
            kept.add(rest);
        }
        return List.copyOf(kept);
    }
}
