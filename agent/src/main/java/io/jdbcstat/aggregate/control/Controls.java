package io.jdbcstat.aggregate.control;

import io.jdbcstat.common.settings.Settings;
import io.jdbcstat.history.Archive;
import io.jdbcstat.stats.Activity;
import io.jdbcstat.stats.SlowExecution;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import java.util.List;

/**
 * The running pipeline, as JMX and the exporters see it. Any thread may call. A read or a reset covers every execution
 * that ended before it. When the aggregator does not answer in time, a call throws an {@link IllegalStateException}
 * that says why.
 */
public interface Controls {
    /** Readers that come together share one snapshot. It is refused when the heap cannot spare the room. */
    LentSnapshot lend();

    /** For a caller that has the pipeline to itself: other readers do not wait until it is done with the result. */
    default Snapshot snapshot() {
        try (LentSnapshot loan = lend()) {
            return loan.snapshot();
        }
    }

    /** Likewise for the snapshot of a period, which is summed from history. */
    LentSnapshot lendPeriod(Span span);

    /** Likewise for the snapshot of the whole run, with the windows and incidents of the last day. */
    LentSnapshot lendWithHistory();

    /** The history in memory, with every minute that is over. {@code withOpenMinute} closes the running one first. */
    Archive archive(boolean withOpenMinute);

    /** Returns when every execution that has ended is in the table, and in the queue of the slow log. */
    void catchUp();

    /** The JVM is exiting: later reads need only cover what ran before this call. */
    void beginExit();

    /** What is open now. Does not need the aggregator. */
    List<Activity> activity(boolean withStacks);

    void reset();

    /** Removes the rows with this id, in every database. */
    void resetStatement(long queryId);

    /** Resets, and lends the last state before that. Every execution is in either that or what follows. */
    LentSnapshot lendAndReset();

    /** Likewise for {@link #resetStatement}. */
    LentSnapshot lendAndResetStatement(long queryId);

    void resetMinMax();

    /** Adds saved statistics to the running ones. It waits without a limit, since to give up would leave unknown whether they arrived. */
    void restore(Snapshot saved);

    Settings settings();

    /** The new values hold for every execution that starts after this returns. */
    void apply(Settings changed);

    /** Takes the slow executions that wait for the slow log, oldest first. For one thread only. */
    List<SlowExecution> takeSlowExecutions();

    /** How many slow executions came faster than they were taken, since the start. */
    long slowExecutionsLost();
}
