package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;

/** A part of a test that is judged by itself, such as a request through MockMvc. */
public final class TurnAdvice {
    private TurnAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter() {
        EntryHooks.PROBE.nextTurn();
    }
}
