package io.jdbcstat.handoff;

import io.jdbcstat.config.Settings;
import io.jdbcstat.log.Log;
import java.util.function.Predicate;

/** All that the application's threads and the aggregator have in common. A record, so that the JIT trusts its fields. */
public record Shared(
        Switchboard switchboard,
        Ticker ticker,
        SampleQueues queues,
        TallyBooks tallies,
        ProbeBudget budget,
        Stacks stacks,
        Sessions sessions,
        Log log) {

    /** {@code isJdbcClass} tells, by name, the classes of drivers and wrappers from the application's. */
    public static Shared create(Settings settings, Ticker ticker, int cores, Predicate<String> isJdbcClass, Log log) {
        return new Shared(
                new Switchboard(settings),
                ticker,
                new SampleQueues(cores, settings.max()),
                new TallyBooks(),
                new ProbeBudget(),
                new Stacks(settings, isJdbcClass),
                new Sessions(),
                log);
    }
}
