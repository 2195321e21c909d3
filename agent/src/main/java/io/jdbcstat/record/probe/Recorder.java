package io.jdbcstat.record.probe;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Detail;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Parcel;
import io.jdbcstat.event.Request;
import io.jdbcstat.event.Subject;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.Topic;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.Failures;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.record.probe.state.Stacks;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/**
 * Accounts for an execution that has ended. It becomes an event. Or, if the sampler thins it or the queue is full, it is
 * added to a {@link Tally}, so the sums stay exact. Only at a numeric rate is one left out.
 */
record Recorder(Status status, Clock clock, Outbox outbox, Stacks stacks) {
    void record(Execution execution, long nanos, long rows, @Nullable Throwable failure) {
        Policy policy = status.policy;
        Context context = execution.context;
        if (policy.mutes(context)) {
            return;
        }
        ThreadState thread = execution.thread;
        thread.previous = context.subjectHash;
        if (context.locks && execution.connection.inTransaction && failure == null) {
            execution.connection.writes.add(context);
        }
        if (execution.frame().toplevel) {
            thread.countEvent();
            thread.visit().countExecution();
        }
        if (failure != null || execution.detail != null || nanos >= Math.min(context.stackNanos, policy.slowNanos)) {
            recordRare(execution, nanos, rows, failure, policy);
        } else if (execution.header == Event.ALONE) {
            send(execution, context, nanos, rows);
        } else {
            recordByChance(execution, context, nanos, rows);
        }
    }

    private void recordByChance(Execution execution, Topic topic, long nanos, long rows) {
        ThreadState thread = execution.thread;
        if (execution.mode == Sampler.SKIPS) {
            skip(execution);
            return;
        }
        if (Event.is(execution.header, Event.SCALED)) {
            execution.header |= thread.countDrawn(execution.context);
        } else {
            Subject subject = execution.context.subject;
            boolean thinned = Outbox.mayBeThinned(execution.header, subject) && thread.keepsPace(execution.startNanos);
            Tally tally = thinned ? outbox.tallyOf(thread, Event.EXECUTION, subject) : null;
            if (tally == null) {
                alone(execution);
            } else if (execution.mode == Sampler.TALLIES) {
                addTo(tally, execution, nanos, rows);
                return;
            }
        }
        send(execution, topic, nanos, rows);
    }

    private void skip(Execution execution) {
        leaveOut(execution, Event.weight(execution.header));
        if (execution.thread.visit().owner() == null) {
            status.skippedOutsideRequests.raise();
        }
    }

    /** It leaves no trace but a mark on its statement, and a count for its request. */
    private static void leaveOut(Execution execution, float weight) {
        execution.context.noteMissed(weight);
        execution.thread.skipped += noteUnsent(execution) ? 1 : 0;
    }

    private static void alone(Execution execution) {
        execution.header = Event.ALONE | (execution.header & (Event.INEXACT | Event.FAILED));
    }

    /** A failure is always sent, and so under {@code auto} is a slow execution. Each stands for itself alone. */
    private void recordRare(Execution execution, long nanos, long rows, @Nullable Throwable failure, Policy policy) {
        Detail detail = execution.detail();
        boolean slow = nanos >= Math.min(execution.context.stackNanos, policy.slowNanos);
        if (detail.cpuNanos >= 0) {
            detail.cpuNanos = Math.max(0, clock.cpuNanos() - detail.cpuNanos);
        }
        detail.stack = execution.stackWeight != 0
                ? new CallStack(slow ? 0 : execution.stackWeight)
                : slow ? stacks.evidence() : null;
        if (detail.stack != null && execution.stackWeight == 0 && execution.statement != null) {
            // A wrong type may be just what made it slow.
            execution.learnTypes(execution.statement, null);
        }
        detail.slowThread = nanos >= policy.slowNanos ? execution.thread.name() : null;
        if (failure != null) {
            detail.sqlstate = Failures.sqlstate(failure);
            execution.header |= Event.FAILED;
        }
        boolean outlier = slow || (detail.stack != null && execution.mode == Sampler.TALLIES);
        if (failure != null || (outlier && !Event.is(execution.header, Event.SCALED))) {
            alone(execution);
            send(execution, detail, nanos, rows);
        } else {
            recordByChance(execution, detail, nanos, rows);
        }
    }

    private void send(Execution execution, Topic topic, long nanos, long rows) {
        ThreadState thread = execution.thread;
        long header =
                execution.header | thread.afterUnsent | (execution.connection.inTransaction ? Event.IN_TRANSACTION : 0);
        Parcel parcel = outbox.add(thread, header, topic, execution.startNanos, nanos, rows);
        if (parcel == null) {
            refuse(execution, nanos, rows);
            return;
        }
        thread.afterUnsent = 0;
        execution.recorded = true;
        execution.parcel = parcel;
        execution.parcelSize = parcel.size();
    }

    /** For one that found no room in the queue. A tally cannot take one that stands for others. */
    private void refuse(Execution execution, long nanos, long rows) {
        if (execution.stackWeight == 1) {
            // Its stack is lost with it, and may have been the context's only one.
            execution.context.hasStack = !execution.context.path.isEmpty();
        }
        Tally tally = Event.is(execution.header, Event.SCALED)
                ? null
                : outbox.tallyOf(execution.thread, Event.EXECUTION, execution.context.subject);
        if (tally != null) {
            addTo(tally, execution, nanos, rows);
        } else {
            double calls = Event.scale(execution.header);
            leaveOut(execution, (float) calls);
            outbox.queues().countDropped(calls);
        }
    }

    private static void addTo(Tally tally, Execution execution, long nanos, long rows) {
        ThreadState thread = execution.thread;
        Outbox.count(thread, tally, Math.max(0, nanos));
        tally.add(thread.stripe, Tally.AMOUNT, rows);
        Detail detail = execution.detail;
        if (detail != null) {
            tally.add(thread.stripe, Tally.FAILURES, detail.sqlstate == null ? 0 : 1);
            tally.add(thread.stripe, Tally.THIRD, detail.batchEntries);
        }
        execution.recorded = true;
        execution.tally = tally;
        noteUnsent(execution);
    }

    /** Returns whether it was one of a request's own statements. */
    private static boolean noteUnsent(Execution execution) {
        execution.thread.afterUnsent = Event.AFTER_UNSENT;
        Request request = execution.thread.visit().owner();
        if (request != null) {
            request.partial = true;
        }
        return request != null && execution.frame().toplevel;
    }
}
