package io.jdbcstat.record.advice;

import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code close} of a pool's connection, or the pool's own method that takes one back. */
public final class ReleaseAdvice {
    private ReleaseAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable Object argument) {
        Object wrapper = argument == null ? self : argument;
        Hooks.PROBE.beforeRelease(wrapper, wrapper instanceof ConnectionFields fields ? fields : null);
    }
}
