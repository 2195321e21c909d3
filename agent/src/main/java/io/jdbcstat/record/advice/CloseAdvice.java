package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;

/** {@code ResultSet.close}. */
public final class CloseAdvice {
    private CloseAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self) {
        Hooks.PROBE.afterClose(self, Hooks.ofResult(self));
    }
}
