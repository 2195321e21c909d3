package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.ResultFields;
import java.lang.reflect.Proxy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code executeQuery}. */
public final class QueryAdvice {
    private QueryAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        return Hooks.PROBE.beforeExecute(self, Hooks.ofStatement(self), sql);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Return @Nullable Object rows,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                // Tested here, not in Hooks, so that each driver gets a type profile of its own.
                ResultFields fields = rows instanceof ResultFields own && !(rows instanceof Proxy)
                        ? own
                        : Hooks.PROBE.standIn(rows, true);
                Hooks.PROBE.afterQuery(call, fields, failure);
            } finally {
                call.frame.open = false;
            }
        }
    }
}
