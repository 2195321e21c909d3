package io.jdbcstat.aggregate;

import io.jdbcstat.aggregate.table.PathPool;
import io.jdbcstat.event.queue.Channel;
import io.jdbcstat.event.queue.StackBudget;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.stack.CallSiteChooser;
import io.jdbcstat.stack.CallStack;
import io.jdbcstat.stack.Frames;
import io.jdbcstat.stats.StatementStats;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The path that each context had when it last got a stack. That gives a line to calls that took none. The aggregator
 * writes it, and any thread may read.
 */
final class Paths {
    private static final int SLOTS = 1 << 13;
    private static final int SLOT_BYTES = 28;
    private static final int WAYS = 4;

    private record Known(int context, List<String> path) {}

    final Frames frames;
    private final AtomicReferenceArray<@Nullable Known> byContext = new AtomicReferenceArray<>(SLOTS);
    private final PathPool pool;
    private final StackBudget budget;

    /** Made with the last snapshot, for those who do not ask the aggregator. */
    private volatile Set<String> plumbing = Set.of();

    private final Status status;

    Paths(Frames frames, PathPool pool, Channel channel) {
        this.frames = frames;
        this.pool = pool;
        this.budget = channel.stacks();
        this.status = channel.status();
    }

    /** Empty without a stack. */
    List<String> of(@Nullable CallStack stack) {
        return stack == null ? List.of() : pool.intern(stack.path(frames));
    }

    /** Reads a stack that has just arrived. */
    List<String> learn(int context, CallStack stack) {
        List<String> path = of(stack);
        budget.noteRead();
        int chosen = context;
        for (int way = WAYS - 1; way >= 0; way--) {
            Known known = byContext.get((context + way) & (SLOTS - 1));
            chosen = known == null || known.context == context ? context + way : chosen;
        }
        byContext.set(chosen & (SLOTS - 1), new Known(context, path));
        return path;
    }

    /** Empty if unknown. */
    List<String> of(int context) {
        for (int way = 0; way < WAYS; way++) {
            Known known = byContext.get((context + way) & (SLOTS - 1));
            if (known != null && known.context == context) {
                return known.path;
            }
        }
        return List.of();
    }

    CallSiteChooser chooser() {
        return new CallSiteChooser(status.policy.settings.skipFrames(), plumbing);
    }

    CallSiteChooser chooserFor(List<StatementStats> rows) {
        CallSiteChooser chooser = CallSiteChooser.of(rows, status.policy.settings.skipFrames());
        plumbing = chooser.plumbing();
        return chooser;
    }

    void clear() {
        for (int slot = 0; slot < SLOTS; slot++) {
            byContext.lazySet(slot, null);
        }
        budget.forgetContexts();
    }

    long bytes() {
        return (long) SLOTS * SLOT_BYTES;
    }
}
