package io.jdbcstat.aggregate;

import io.jdbcstat.stats.SlowExecution;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jctools.queues.atomic.MpscAtomicArrayQueue;
import org.jspecify.annotations.Nullable;

/** Slow executions on their way from the aggregator to the thread that writes the slow log. */
final class SlowLogQueue {
    private static final int CAPACITY = 256;

    private final @Nullable MpscAtomicArrayQueue<SlowExecution> queue;
    private final AtomicLong lost = new AtomicLong();

    SlowLogQueue(boolean wanted) {
        queue = wanted ? new MpscAtomicArrayQueue<>(CAPACITY) : null;
    }

    void add(SlowExecution execution) {
        if (queue != null && !queue.offer(execution)) {
            lost.incrementAndGet();
        }
    }

    List<SlowExecution> take() {
        List<SlowExecution> taken = new ArrayList<>();
        while (queue != null && taken.size() < CAPACITY && !queue.isEmpty()) {
            taken.add(queue.remove());
        }
        return taken;
    }

    long lost() {
        return lost.get();
    }
}
