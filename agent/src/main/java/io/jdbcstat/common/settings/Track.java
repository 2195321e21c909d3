package io.jdbcstat.common.settings;

import java.util.Locale;

/** Which statements are recorded: the application's own, also those run inside another, or none. */
public enum Track {
    TOP,
    ALL,
    NONE;

    /** As a user writes it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
