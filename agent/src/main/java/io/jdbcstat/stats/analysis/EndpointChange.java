package io.jdbcstat.stats.analysis;

import java.util.Locale;

/** A way in which an endpoint differs between two periods, by more than noise. The worst come first. */
public enum EndpointChange {
    /** A request sends more statements: the code or the data changed. */
    CHATTIER,
    SLOWER,
    NEW,
    /** More requests a second. */
    MORE_TRAFFIC,
    LEANER,
    FASTER,
    LESS_TRAFFIC,
    GONE;

    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
