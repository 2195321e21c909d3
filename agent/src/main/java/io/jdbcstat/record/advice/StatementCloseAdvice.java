package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;

/** {@code Statement.close}, which matters only where the class has no fields. */
public final class StatementCloseAdvice {
    private StatementCloseAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self) {
        if (!(self instanceof StatementFields)) {
            Hooks.PROBE.afterClose(self, null);
        }
    }
}
