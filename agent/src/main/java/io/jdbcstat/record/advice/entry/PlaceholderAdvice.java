package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Makes the route of a request more exact, where one handler serves many of the application's resources. */
public final class PlaceholderAdvice {
    private PlaceholderAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Read(Fact.PLACEHOLDER) String placeholder, @Read(Fact.ROUTE) String value) {
        EntryHooks.PROBE.fillRoute(placeholder, value);
    }
}
