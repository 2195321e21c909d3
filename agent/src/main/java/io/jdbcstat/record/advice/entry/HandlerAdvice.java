package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Names an HTTP request after the JAX-RS method that is about to be called. A locator has no verb. */
public final class HandlerAdvice {
    private HandlerAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
            @Read(Fact.VERB) @Nullable String verb, @Read(Fact.TYPE) Object type, @Read(Fact.METHOD) Object method) {
        String known = EntryHooks.PROBE.inHttpRequest() ? verb : null;
        if (known != null) {
            EntryHooks.PROBE.nameByHandler(known, type, method);
        }
    }
}
