package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.queue.StackBudget;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/** Decides which calls get a stack, beside those that were drawn for one. */
public record Stacks(StackBudget budget) {
    /** Outside requests, contexts are only a hint, and statements in random order have very many. */
    private static final int MAX_FOR_NEW_CONTEXTS = 128;

    /** Whether no stack has yet been taken in this context. */
    public boolean isNew(ThreadState thread, CalledSubject subject, int context) {
        return subject.firstContext() != context
                && (thread.endpointHash != 0 || subject.stacksTaken() < MAX_FOR_NEW_CONTEXTS)
                && !budget.knows(context);
    }

    /**
     * The stack of the first call in a context, which stands for itself alone, or of one that was drawn.
     *
     * @param weight of the draw; 0 if it was not drawn
     */
    public @Nullable CallStack take(ThreadState thread, CalledSubject subject, int context, boolean isNew, int weight) {
        if (isNew) {
            return budget.take(
                    subject, context, 1, thread.inTest ? StackBudget.Reason.NEW_IN_TEST : StackBudget.Reason.NEW);
        }
        return weight == 0 ? null : budget.take(subject, context, weight, StackBudget.Reason.DRAWN);
    }

    public @Nullable CallStack evidence(CalledSubject subject, int context) {
        return budget.take(subject, context, 0, StackBudget.Reason.EVIDENCE);
    }
}
