package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.ConnectionMethods;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The methods of a connection that end a transaction, close it, or may run SQL for the driver. */
public final class ConnectionAdvice {
    private ConnectionAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self, @Advice.Origin("#m") String method) {
        return Hooks.PROBE.beforeConnectionCall(self, Hooks.ofConnection(self), ConnectionMethods.named(method));
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.This Object self,
            @Advice.Origin("#m") String method,
            @Advice.Argument(value = 0, optional = true) @Nullable Object argument,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterConnectionCall(call, self, ConnectionMethods.named(method), argument, failure);
            } finally {
                call.open = false;
            }
        }
    }
}
