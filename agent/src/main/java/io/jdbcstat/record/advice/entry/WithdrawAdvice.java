package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Where a coroutine completes, or a server has answered a request. */
public final class WithdrawAdvice {
    private WithdrawAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.KEY) Object key) {
        EntryHooks.TASKS.withdraw(key);
    }
}
