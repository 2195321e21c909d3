package io.jdbcstat.record.probe;

import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Execution;
import io.jdbcstat.event.Results;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.ParcelQueues;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.StackBudget;
import io.jdbcstat.record.probe.state.Draws;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Request;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for an execution that has ended.
 *
 * <p>At a numeric rate a recorded execution stands for 1/rate, and a full queue drops it. Under {@code auto} every
 * execution is either recorded or counted in its statement's {@link Tally}, so neither thinning nor a full queue loses
 * a count.
 */
record Recorder(Clock clock, Outbox outbox, Stacks stacks, StatementHandle other) {
    /** A call this long is never thinned: half of the 20 ms that is promised. */
    private static final long SLOW_NANOS = 10_000_000;

    /** Taking and reading a stack costs under a hundredth of this. */
    private static final long AFFORDS_STACK_NANOS = 20_000_000;

    /** Returns its event; null if it sent none. */
    @Nullable
    Execution record(
            Frame frame, StatementHandle handle, long measured, long rows, @Nullable Throwable failure, Policy policy) {
        // Drawn and skipped executions must pass the same test, or the slow ones would be over- or underweighted.
        boolean slow = frame.auto
                && (frame.timedEvenIfSkipped ? measured >= SLOW_NANOS : clock.outlastedPeriod(frame.startTick));
        boolean outlier = slow || failure != null;
        if (outlier || frame.drawn || frame.traced) {
            return send(frame, handle, measured, rows, failure, outlier, policy);
        }
        frame.thread.enterContext(handle);
        countSkipped(frame, handle);
        noteUnsent(frame.thread, handle);
        return null;
    }

    /** Returns null if the queue has no room for it. */
    private @Nullable Execution send(
            Frame frame,
            StatementHandle handle,
            long measured,
            long rows,
            @Nullable Throwable failure,
            boolean outlier,
            Policy policy) {
        ThreadState thread = frame.thread;
        boolean repeats = thread.previous == (int) handle.key;
        int context = thread.enterContext(handle);
        if (!(outlier ? outbox.hasReserve(thread) : hasRoom(frame, handle, repeats))) {
            refuse(frame, handle, outlier, failure != null);
            return null;
        }
        long elapsed = frame.timed ? measured : estimateElapsed(frame);
        float weight = outlier ? 1 : frame.drawn ? weightOf(frame) : 0;
        int flags = flagsOf(frame, handle, elapsed, outlier);
        if (weight == 0 && countSkipped(frame, handle)) {
            flags |= Execution.COUNTED;
        }
        boolean isNew = stacks.isNew(thread, handle, context);
        boolean plain = !isNew
                && failure == null
                && elapsed < policy.slowNanos
                && (frame.stackWeight | frame.batchEntries | frame.literals | (flags & Execution.COSTLY)) == 0;
        Execution event = new Execution(
                handle,
                weight,
                frame.fetchSize > 0 ? frame.fetchSize : Results.NO_FETCH_SIZE,
                weight == 0 ? 0 : Draws.fetchWeight(handle, frame.random),
                rows,
                frame.startNanos,
                elapsed,
                context,
                flags,
                plain ? null : detail(frame, handle, context, elapsed, weight != 0, isNew, failure, policy));
        outbox.add(thread, event);
        thread.afterSkipped = false;
        return event;
    }

    /** Whether an execution that is drawn for a stack is likely to get it. If not, its CPU time would go unused. */
    boolean expectsStack(ThreadState thread, StatementHandle handle, int weight) {
        return outbox.pressure(thread) == ParcelQueues.RELAXED
                && stacks.budget().allows(handle, weight, StackBudget.Reason.DRAWN);
    }

    private static float weightOf(Frame frame) {
        return frame.threshold == StatementHandle.ALWAYS ? 1 : (float) StatementHandle.ALWAYS / frame.threshold;
    }

    private static int flagsOf(Frame frame, StatementHandle handle, long elapsed, boolean outlier) {
        return (frame.auto && frame.drawn && !outlier ? Execution.MODEL : 0)
                | (frame.connection.inTransaction ? Execution.IN_TRANSACTION : 0)
                | (handle.isCostly(elapsed) ? Execution.COSTLY : 0)
                | (frame.thread.afterSkipped ? Execution.AFTER_SKIPPED : 0);
    }

    private boolean hasRoom(Frame frame, StatementHandle handle, boolean repeats) {
        ThreadState thread = frame.thread;
        int pressure = outbox.pressure(thread);
        if (pressure == ParcelQueues.RELAXED) {
            return outbox.hasReserve(thread);
        }
        if (!frame.drawn) {
            return false;
        }
        if (!frame.auto || frame.threshold != StatementHandle.ALWAYS) {
            return outbox.hasRoom(thread);
        }
        // The queues are filling with statements that the aggregator has not thinned yet. The busy ones give way first:
        // on threads that hurry, those that repeat themselves, and at last any that has been recorded once more.
        if (thread.isUnhurried(frame.startNanos)) {
            return outbox.hasReserve(thread);
        }
        boolean room = !repeats && handle.tally() == null && outbox.hasReserve(thread);
        if (room && pressure == ParcelQueues.FULL) {
            return outbox.tallies().of(handle) != null;
        }
        return room;
    }

    /** Returns whether the tally has it. */
    private boolean countSkipped(Frame frame, StatementHandle handle) {
        if (frame.auto) {
            return count(frame.thread, handle);
        }
        handle.noteMissed(weightOf(frame));
        return false;
    }

    /** For one that found no room. */
    private void refuse(Frame frame, StatementHandle handle, boolean outlier, boolean failed) {
        if (frame.auto) {
            if (count(frame.thread, handle) && failed) {
                outbox.count(frame.thread, handle, StatementHandle.ERRORS, 1);
            }
        } else {
            handle.noteMissed(weightOf(frame));
            if (outlier || frame.drawn) {
                outbox.queues().countDropped(outlier ? 1 : weightOf(frame));
            }
        }
        noteUnsent(frame.thread, handle);
    }

    private boolean count(ThreadState thread, StatementHandle handle) {
        boolean inRequest = thread.activeRequest() != null;
        int cell = inRequest ? StatementHandle.CALLS_IN_REQUESTS : StatementHandle.CALLS_OUTSIDE_REQUESTS;
        if (outbox.count(thread, handle, cell, 1)) {
            return true;
        }
        handle.noteMissed(1);
        outbox.queues().countDropped(1);
        return false;
    }

    private void noteUnsent(ThreadState thread, StatementHandle handle) {
        thread.afterSkipped = true;
        Request request = thread.activeRequest();
        if (request != null && handle.toplevel) {
            request.noteUnsent().add(handle, other);
        }
    }

    private long estimateElapsed(Frame frame) {
        return clock.outlastedPeriod(frame.startTick)
                ? clock.estimateElapsed(frame.startTick, frame.startNanos)
                : Execution.UNTIMED;
    }

    private Detail detail(
            Frame frame,
            StatementHandle handle,
            int context,
            long elapsed,
            boolean recorded,
            boolean isNew,
            @Nullable Throwable failure,
            Policy policy) {
        boolean cpuRead = frame.stackWeight != 0 && frame.startCpuNanos >= 0 && frame.batch == null;
        long cpuNanos = cpuRead ? Math.max(0, clock.cpuNanos() - frame.startCpuNanos) : Detail.NO_CPU_TIME;
        int stackWeight = frame.stackWeight;
        if (recorded && handle.isCostly(elapsed)) {
            stackWeight = elapsed >= AFFORDS_STACK_NANOS ? 1 : Draws.weightIfDrawn(handle.costlyOneIn, frame.random);
        }
        CallStack stack = stacks.take(frame.thread, handle, context, isNew, stackWeight);
        boolean example = recorded && elapsed >= policy.slowNanos;
        if (example && stack == null) {
            stack = stacks.evidence(handle, context);
        }
        return new Detail(
                failure == null ? null : Failures.sqlstate(failure),
                frame.batchEntries,
                frame.literals,
                stack,
                cpuNanos,
                frame.stackWeight,
                example ? frame.thread.name() : null);
    }
}
