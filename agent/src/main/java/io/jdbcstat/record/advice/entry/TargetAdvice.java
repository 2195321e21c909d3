package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Names a job after the method that a framework's adapter is about to call. */
public final class TargetAdvice {
    private TargetAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.KIND) String kind, @Read(Fact.TYPE) Object type, @Read(Fact.METHOD) Object method) {
        EntryHooks.PROBE.nameByMethod(kind, type, method);
    }
}
