package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code handleCommandStatus}, where pgjdbc learns that a {@code COPY} is complete, and {@code cancelCopy}. */
public final class CopyEndAdvice {
    private CopyEndAdvice() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.This Object self,
            @Advice.Argument(value = 0, optional = true) @Nullable String status,
            @Advice.Thrown @Nullable Throwable failure) {
        Hooks.PROBE.afterCopyEnd(self, status, failure);
    }
}
