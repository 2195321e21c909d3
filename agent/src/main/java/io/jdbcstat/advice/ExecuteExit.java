package io.jdbcstat.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Exit of {@code execute}, whose results the application asks for later. */
public final class ExecuteExit {
    private ExecuteExit() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call, @Advice.This Object self, @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterExecute(call, Hooks.ofStatement(self), failure);
            } finally {
                call.open = false;
            }
        }
    }
}
