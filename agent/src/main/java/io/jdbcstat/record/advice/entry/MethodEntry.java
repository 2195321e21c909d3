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
            @Read(Fact.METHOD) @Nullable Object method,
            @Read(Fact.CONTINUED) boolean continued,
            @Read(Fact.KEY) @Nullable Object key) {
        if (skip) {
            return null;
        }
        // Read first: what throws after the request has begun would leave it open.
        Object answeredBy = key;
        Call call = EntryHooks.PROBE.beginMethod(kind, type, method, continued);
        if (call != null && answeredBy != null) {
            EntryHooks.TASKS.keepOpen(call, answeredBy);
        }
        return call;
    }
}
