package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import net.bytebuddy.implementation.bytecode.assign.Assigner;
import org.jspecify.annotations.Nullable;

/** The methods of an {@code XAResource} that begin and end a branch of a transaction. */
public final class XaAdvice {
    private XaAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self, @Advice.Origin("#m") String method) {
        return Hooks.PROBE.beforeXa(self, method);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.This Object self,
            @Advice.Origin("#m") String method,
            @Advice.Argument(value = 1, optional = true) @Nullable Object argument,
            @Advice.Return(typing = Assigner.Typing.DYNAMIC) @Nullable Object vote,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                Hooks.PROBE.afterXa(call, self, method, argument != null ? argument : vote, failure);
            } finally {
                call.open = false;
            }
        }
    }
}
