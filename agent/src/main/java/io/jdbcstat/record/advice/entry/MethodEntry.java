package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Begins a request that is named after a method: a job, a listener, a test, or one of {@code entry_points}. */
public final class MethodEntry {
    private MethodEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Read(Fact.SKIP) boolean skip,
            @Read(Fact.KIND) String kind,
            @Read(Fact.TYPE) Object type,
            @Read(Fact.METHOD) Object method,
            @Read(Fact.CONTINUED) boolean continued) {
        return skip ? null : EntryHooks.PROBE.beginMethod(kind, type, method, continued);
    }
}
