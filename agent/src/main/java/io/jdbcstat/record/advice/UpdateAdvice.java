package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code executeUpdate} and {@code executeLargeUpdate}. */
public final class UpdateAdvice {
    private UpdateAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        return Hooks.PROBE.beforeExecute(self, Hooks.ofStatement(self), sql);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call, @Advice.Return long count, @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterUpdate(call, count, failure);
            } finally {
                call.frame.open = false;
            }
        }
    }
}
