package io.jdbcstat.cli;

import java.util.Locale;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON,
    CSV;

    static final String HELP = "text (the default), json or csv.";

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
