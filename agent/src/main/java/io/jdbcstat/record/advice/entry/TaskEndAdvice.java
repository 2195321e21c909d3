package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Ends what {@link TaskStartAdvice} started. */
public final class TaskEndAdvice {
    private TaskEndAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.KEY) Object key) {
        EntryHooks.TASKS.endOf(key);
    }
}
