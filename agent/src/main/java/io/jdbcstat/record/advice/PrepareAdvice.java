package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import java.lang.reflect.Proxy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Every method of a connection that makes a statement. */
public final class PrepareAdvice {
    private PrepareAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self) {
        return Hooks.PROBE.beforePrepare(self, Hooks.ofConnection(self));
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.This Object self,
            @Advice.Argument(value = 0, optional = true) @Nullable Object argument,
            @Advice.Return @Nullable Object statement) {
        try {
            StatementFields fields = statement instanceof StatementFields own && !(statement instanceof Proxy)
                    ? own
                    : Hooks.PROBE.standIn(statement, true);
            if (fields != null) {
                Hooks.PROBE.afterPrepare(
                        call, self, Hooks.ofConnection(self), argument instanceof String sql ? sql : null, fields);
            }
        } finally {
            if (call != null) {
                call.open = false;
            }
        }
    }
}
