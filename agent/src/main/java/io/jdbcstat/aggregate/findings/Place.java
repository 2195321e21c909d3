package io.jdbcstat.aggregate.findings;

import io.jdbcstat.event.StatementHandle;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where something happened.
 *
 * @param endpoint null outside a request
 * @param path the application's frames; empty if unknown
 */
public record Place(StatementHandle statement, @Nullable String endpoint, List<String> path) {}
