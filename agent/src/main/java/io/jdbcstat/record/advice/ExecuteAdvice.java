package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code execute}, whose results the application asks for later. */
public final class ExecuteAdvice {
    private ExecuteAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        return Hooks.PROBE.beforeExecute(self, Hooks.ofStatement(self), sql);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call, @Advice.This Object self, @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterExecute(call, Hooks.ofStatement(self), failure);
            } finally {
                call.frame.open = false;
            }
        }
    }
}
