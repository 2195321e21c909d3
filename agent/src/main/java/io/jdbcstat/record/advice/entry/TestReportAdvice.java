package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;

/** Sees the start and the end of any engine's test, as the engine reports them to the JUnit Platform. */
public final class TestReportAdvice {
    private TestReportAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.Argument(0) Object descriptor, @Read(Fact.CONTINUED) boolean finished) {
        EntryHooks.PROBE.testReported(descriptor, finished);
    }
}
