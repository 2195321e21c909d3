package io.jdbcstat.cli.gate;

import org.jspecify.annotations.Nullable;

/**
 * One way in which a statement differs from the baseline.
 *
 * @param what our own words, with both counts
 * @param statement its short text
 */
record Difference(
        boolean fails,
        String what,
        String statement,
        @Nullable String callSite) {}
