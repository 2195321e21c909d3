package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code executeBatch} and {@code executeLargeBatch}. */
public final class BatchAdvice {
    private BatchAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self) {
        return Hooks.PROBE.beforeBatch(self, Hooks.ofStatement(self));
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Return @Nullable Object counts,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterBatch(call, counts, failure);
            } finally {
                call.frame.open = false;
            }
        }
    }
}
