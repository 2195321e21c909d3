package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Where a library takes a task that another thread is to run. */
public final class HandOverAdvice {
    private HandOverAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.KEY) Object task) {
        EntryHooks.TASKS.handOver(task);
    }
}
