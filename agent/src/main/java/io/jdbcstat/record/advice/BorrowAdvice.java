package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code DataSource.getConnection}. */
public final class BorrowAdvice {
    private BorrowAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self) {
        return Hooks.PROBE.beforeBorrow(self);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.This Object self,
            @Advice.Return @Nullable Object connection,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterBorrow(call, self, connection, failure);
            } finally {
                call.open = false;
            }
        }
    }
}
