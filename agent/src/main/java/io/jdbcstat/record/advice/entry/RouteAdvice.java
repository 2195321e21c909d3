package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Names an HTTP request, once a framework has matched it to a route. */
public final class RouteAdvice {
    private RouteAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(
            @Read(Fact.SKIP) boolean skip, @Read(Fact.VERB) String verb, @Read(Fact.ROUTE) @Nullable Object route) {
        if (EntryHooks.PROBE.inHttpRequest() && !skip && route instanceof String template) {
            EntryHooks.PROBE.nameByRoute(verb, template);
        }
    }
}
