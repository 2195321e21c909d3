package io.jdbcstat.record.probe.task;

import io.jdbcstat.event.Request;
import org.jspecify.annotations.Nullable;

/** A task that gets a thread of its own. It enters no queue, so only a thread factory sees this wrapper. */
record OwnThreadTask(Tasks tasks, Runnable task, @Nullable Request request, int hops) implements Runnable {
    @Override
    public void run() {
        // The visit stays off this frame, or each of a million parked threads would keep its state alive.
        tasks.startOnOwnThread(this);
        try {
            task.run();
        } finally {
            tasks.endOnOwnThread(this);
        }
    }

    @Override
    public String toString() {
        return task.toString();
    }
}
