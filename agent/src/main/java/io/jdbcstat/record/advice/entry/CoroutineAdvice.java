package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Where a coroutine is made. */
public final class CoroutineAdvice {
    private CoroutineAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.SKIP) boolean skip, @Advice.This Object coroutine) {
        if (!skip) {
            EntryHooks.TASKS.follow(coroutine);
        }
    }
}
