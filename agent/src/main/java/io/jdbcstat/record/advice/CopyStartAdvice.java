package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The {@code copyIn} and {@code copyOut} of pgjdbc that start an operation. Its other overloads call these. */
public final class CopyStartAdvice {
    private CopyStartAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self, @Advice.Argument(0) @Nullable String sql) {
        return Hooks.PROBE.beforeCopy(self, sql);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Return @Nullable Object operation,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterCopyStart(call, operation, failure);
            } finally {
                call.frame.open = false;
            }
        }
    }
}
