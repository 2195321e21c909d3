package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code addBatch} and {@code clearBatch}. */
public final class SetUpAdvice {
    private SetUpAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self) {
        return Hooks.PROBE.beforeSetUp(Hooks.ofStatement(self));
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.This Object self,
            @Advice.Origin("#m") String method,
            @Advice.Argument(value = 0, optional = true) @Nullable Object argument,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            call.open = false;
            StatementFields fields = Hooks.ofStatement(self);
            if (failure == null && fields != null) {
                Hooks.PROBE.afterSetUp(fields, method, argument);
            }
        }
    }
}
