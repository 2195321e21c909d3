package io.jdbcstat.record.probe.task;

import io.jdbcstat.event.Request;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.Visit;
import org.jspecify.annotations.Nullable;

/** One run of a task: for the request that handed it over, or else for one of its own, from its first SQL. */
final class TaskVisit extends Visit {
    private final Tasks tasks;
    final int hops;

    // Both are null once it has ended, since the thread goes on pointing to it.
    @Nullable
    Object key;

    @Nullable
    Object task;

    TaskVisit(Tasks tasks, ThreadState thread, @Nullable Request request, int hops, Object key, @Nullable Object task) {
        super(thread, request, true);
        this.tasks = tasks;
        this.hops = hops;
        this.key = key;
        this.task = task;
        watchesSql = true;
    }

    @Override
    public void beforeSql() {
        tasks.beforeSql(this);
    }
}
