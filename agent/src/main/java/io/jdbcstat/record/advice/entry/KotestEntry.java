package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Begins a request for one of Kotest's tests or containers. A coroutine that resumes passes no arguments. */
public final class KotestEntry {
    private KotestEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.Argument(0) @Nullable Object testCase) {
        return testCase == null ? null : EntryHooks.PROBE.beginKotestCase(testCase);
    }
}
