package io.jdbcstat.stats;

import io.jdbcstat.common.text.ThreadNames;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One execution that took at least {@code slow_ms}.
 *
 * @param at when it ended
 * @param stack innermost first; empty when the budget for stack walks was spent
 * @param sqlstate null unless it failed
 */
public record SlowExample(
        Instant at,
        double execTime,
        String thread,
        List<String> stack,
        @Nullable String sqlstate,
        @Nullable String endpoint) {
    public SlowExample {
        thread = ThreadNames.safe(thread);
    }
}
