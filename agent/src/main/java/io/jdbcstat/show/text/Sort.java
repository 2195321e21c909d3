package io.jdbcstat.show.text;

import io.jdbcstat.stats.analysis.PeriodRow;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What statements can be ranked by, the greatest first. */
public enum Sort {
    TOTAL,
    CALLS,
    MEAN,
    P50,
    P95,
    P99,
    MAX,
    ERRORS,
    ROWS,
    FETCH;

    /** Also by its name in a snapshot, such as {@code mean_exec_time}; null if there is none. */
    public static @Nullable Sort named(String name) {
        String wanted = name.strip().toLowerCase(Locale.ROOT).replace('-', '_');
        for (Sort sort : values()) {
            if (wanted.matches("(total_)?" + sort + "(_exec)?(_time)?")) {
                return sort;
            }
        }
        return null;
    }

    public Sort step(int by) {
        return values()[Math.floorMod(List.of(values()).indexOf(this) + by, values().length)];
    }

    /** Ties go by time in the period, then in all, so that rows keep their places. Unknown figures come last. */
    Comparator<PeriodRow> order() {
        return Comparator.comparingDouble((PeriodRow row) -> Objects.requireNonNullElse(figure(row), -1.0))
                .thenComparingDouble(PeriodRow::total)
                .thenComparingDouble(row -> row.statement().exec().total())
                .reversed()
                .thenComparing(row -> row.statement().query());
    }

    private @Nullable Double figure(PeriodRow row) {
        return switch (this) {
            case TOTAL -> Double.valueOf(row.total());
            case CALLS -> Double.valueOf(row.calls());
            case MEAN -> Double.valueOf(row.mean());
            case P50 -> row.percentile(0.5);
            case P95 -> row.percentile(0.95);
            case P99 -> row.percentile(0.99);
            case MAX -> row.max();
            case ERRORS -> Double.valueOf((double) row.gain().errors());
            case ROWS -> Double.valueOf(row.gain().rows());
            case FETCH -> Double.valueOf(row.gain().totalFetchTime());
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
