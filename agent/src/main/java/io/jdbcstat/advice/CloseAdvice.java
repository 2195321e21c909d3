package io.jdbcstat.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;

/** {@code close} of a result set, or of a statement whose class has no fields. */
public final class CloseAdvice {
    private CloseAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self) {
        if (!(self instanceof StatementFields)) {
            Hooks.PROBE.afterClose(self, Hooks.ofResult(self));
        }
    }
}
