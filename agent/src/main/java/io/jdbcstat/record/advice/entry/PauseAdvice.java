package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Where a server without servlets puts a request aside, to go on with it later. */
public final class PauseAdvice {
    private PauseAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Read(Fact.SKIP) boolean skip, @Read(Fact.REQUEST) Object request) {
        if (EntryHooks.PROBE.inHttpRequest() && !skip) {
            EntryHooks.PROBE.paused(request);
        }
    }
}
