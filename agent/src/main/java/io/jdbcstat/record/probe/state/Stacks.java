package io.jdbcstat.record.probe.state;

import io.jdbcstat.event.CalledSubject;
import io.jdbcstat.event.Context;
import io.jdbcstat.event.Endpoint;
import io.jdbcstat.event.StatementHandle;
import io.jdbcstat.event.queue.StackBudget;
import io.jdbcstat.stack.CallStack;
import org.jspecify.annotations.Nullable;

/**
 * Decides which calls get a stack: the first in each context, a subject's first 16, and then those that are drawn with
 * the chance that the aggregator has set.
 */
public record Stacks(StackBudget budget) {
    /** Until the aggregator knows better, a subject is taken to have several callers. */
    public static final int FIRST_ONE_IN = 6;

    private static final int FIRST_STACKS = 16;

    /**
     * For a call whose draw was under its context's chance.
     *
     * @return one over the chance that it had of a stack; 0 if it gets none
     */
    public int grant(ThreadState thread, Context context) {
        CalledSubject subject = context.subject;
        int weight = 1;
        StackBudget.Reason reason = StackBudget.Reason.DRAWN;
        if (!context.hasStack) {
            Endpoint endpoint = thread.endpoint();
            boolean unseen = subject instanceof StatementHandle handle && handle.row == null;
            reason = endpoint != null && endpoint.isTest
                    ? StackBudget.Reason.NEW_IN_TEST
                    : unseen ? StackBudget.Reason.NEW_STATEMENT : StackBudget.Reason.NEW_CONTEXT;
        } else if (thread.mode != Sampler.SENDS) {
            return 0;
        } else if (context.stackChance != Context.ALWAYS) {
            weight = Context.ALWAYS / context.stackChance;
        } else if (subject.stacksTaken >= FIRST_STACKS) {
            weight = thread.nextChance() % FIRST_ONE_IN == 0 ? FIRST_ONE_IN : 0;
        }
        if (weight == 0 || !budget.grant(reason)) {
            return 0;
        }
        context.hasStack = true;
        subject.stacksTaken = Math.min(FIRST_STACKS, subject.stacksTaken + 1);
        return weight;
    }

    /** For a slow execution or a timeout; null if it is refused. */
    public @Nullable CallStack evidence() {
        return budget.grant(StackBudget.Reason.EVIDENCE) ? new CallStack(0) : null;
    }
}
