package io.jdbcstat.show.text;

import io.jdbcstat.stats.analysis.PeriodEndpoint;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** What endpoints can be ranked by, the greatest first. */
public enum EndpointSort {
    /** Pool wait, execute, fetch and commit together. */
    TOTAL,
    REQUESTS,
    /** For each request. */
    STATEMENTS,
    MEAN,
    P99,
    ERRORS;

    public EndpointSort step(int by) {
        return values()[Math.floorMod(List.of(values()).indexOf(this) + by, values().length)];
    }

    public String title() {
        return "Endpoints by " + (this == TOTAL ? "database time" : this);
    }

    /** Ties go by time in the period, then in all, so that rows keep their places. */
    Comparator<PeriodEndpoint> order() {
        return Comparator.comparingDouble((PeriodEndpoint row) -> figure(row))
                .thenComparingDouble(PeriodEndpoint::totalSqlTime)
                .thenComparingDouble(row -> row.endpoint().totalSqlTime())
                .reversed()
                .thenComparing(PeriodEndpoint::name);
    }

    private double figure(PeriodEndpoint row) {
        return switch (this) {
            case TOTAL -> row.totalSqlTime();
            case REQUESTS -> (double) row.requests();
            case STATEMENTS -> row.statementsPerRequest();
            case MEAN -> row.meanRequestTime();
            case P99 -> Objects.requireNonNullElse(row.percentile(0.99), -1.0);
            case ERRORS -> (double) row.errors();
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
