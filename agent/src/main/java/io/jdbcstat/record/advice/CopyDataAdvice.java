package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** The methods that move a {@code COPY}'s data. They run for each row, and matter only when they throw. */
public final class CopyDataAdvice {
    private CopyDataAdvice() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self, @Advice.Thrown @Nullable Throwable failure) {
        if (failure != null) {
            Hooks.PROBE.afterCopyEnd(self, null, failure);
        }
    }
}
