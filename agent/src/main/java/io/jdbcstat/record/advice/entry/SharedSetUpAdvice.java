package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Work that is done for all tests by whichever needs it first, such as starting a Spring context. */
public final class SharedSetUpAdvice {
    private SharedSetUpAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter() {
        return EntryHooks.PROBE.suspendTest();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable Call call) {
        if (call != null) {
            call.open = false;
        }
    }
}
