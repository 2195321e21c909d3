package io.jdbcstat.record.probe.task;

import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.Keys;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.stack.TaskName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The endpoints of tasks, by the classes that a task is made of. The stack is read once for each such shape. Only where
 * a library's task can run any code, as a parallel stream's does, is it read for each run, within a budget.
 *
 * <p>Threads share it without a lock: an entry is immutable, and a race only costs another reading.
 */
final class TaskNames {
    private static final int SLOTS = 2048;
    private static final int READINGS_PER_SECOND = 200;
    private static final long SECOND = 1_000_000_000L;

    /** @param endpoint null if its SQL is to go under {@code <none>} */
    private record Entry(long shape, @Nullable Endpoint endpoint, boolean runsOtherCode) {}

    private final RequestRecorder requests;
    private final Delegates delegates;
    private final @Nullable Entry[] entries = new Entry[SLOTS];
    private long second;
    private int readings;

    TaskNames(RequestRecorder requests, Delegates delegates) {
        this.requests = requests;
        this.delegates = delegates;
    }

    /** For the task that this thread is running. */
    @Nullable
    Endpoint of(Object task) {
        List<Class<?>> classes = delegates.classesIn(task);
        long shape = 0;
        for (int i = 0; i < classes.size(); i++) {
            shape = Keys.mix(shape + System.identityHashCode(classes.get(i)));
        }
        int slot = (int) shape & (SLOTS - 2);
        Entry entry = entries[slot];
        entry = entry != null && entry.shape == shape ? entry : entries[slot + 1];
        boolean known = entry != null && entry.shape == shape;
        if (entry != null && known && !(entry.runsOtherCode && mayRead())) {
            return entry.endpoint;
        }
        TaskName name = TaskName.ofRunning(classes);
        if (!known) {
            entries[slot + 1] = entries[slot];
            entries[slot] = new Entry(shape, endpointOf(name.ofTask()), name.runsOtherCode());
        }
        return endpointOf(name.ofRun());
    }

    private @Nullable Endpoint endpointOf(@Nullable String name) {
        if (name == null) {
            return null;
        }
        // A lambda that is written in an entry point's method must not count as more runs of that.
        return requests.endpoint(
                Endpoint.TASK, requests.endpoints().isTaken(Endpoint.TASK, name) ? name + "$lambda" : name);
    }

    private boolean mayRead() {
        long now = requests.clock().nanoTime() / SECOND;
        if (now != second) {
            second = now;
            readings = 0;
        }
        return readings < READINGS_PER_SECOND && ++readings > 0;
    }
}
