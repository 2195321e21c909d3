package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Ends the request, if this call began it. */
public final class RequestExit {
    private RequestExit() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable Call call) {
        if (call != null) {
            try {
                EntryHooks.PROBE.end(call);
            } finally {
                call.open = false;
            }
        }
    }
}
