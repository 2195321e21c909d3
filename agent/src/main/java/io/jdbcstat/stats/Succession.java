package io.jdbcstat.stats;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.BinaryOperator;

/**
 * Follows the rows of a bounded table from one snapshot to the next, so that a subtraction gives what they gained.
 *
 * <p>A row that was reset or evicted in between has started again, so all of it is gain. An eviction also moves the
 * row's past into {@code <other>}, where it must not look like new work.
 *
 * @param other the key of the row that evicted ones are folded into
 * @param continues whether a later row (the second) includes the earlier one of the same key
 * @param plus adds two rows
 */
public record Succession<K, R>(K other, BiPredicate<R, R> continues, BinaryOperator<R> plus) {
    /**
     * For each later row that has one, the part of it that the earlier rows already held.
     *
     * @param evicted whether the rows that vanished or started again went into {@code <other>}, and were not reset
     */
    public Map<K, R> pasts(Map<K, R> earlier, Map<K, R> later, boolean evicted) {
        Map<K, R> pasts = new HashMap<>();
        earlier.forEach((key, past) -> {
            R row = later.get(key);
            if (row != null && continues.test(past, row)) {
                pasts.merge(key, past, plus);
            } else if (evicted && !key.equals(other)) {
                pasts.merge(other, past, plus);
            }
        });
        return pasts;
    }
}
