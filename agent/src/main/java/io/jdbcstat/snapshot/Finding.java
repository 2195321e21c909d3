package io.jdbcstat.snapshot;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A likely misuse of JDBC.
 *
 * @param precedingQueryId for {@code n_plus_one}, the statement that came before the repeats
 * @param evidence the figures behind the message, by snake_case name
 */
public record Finding(
        String kind,
        StatementKey key,
        String query,
        @Nullable String callSite,
        String message,
        String cure,
        @Nullable Long precedingQueryId,
        Map<String, Double> evidence) {}
