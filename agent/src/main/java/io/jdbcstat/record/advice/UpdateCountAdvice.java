package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;

/** {@code getUpdateCount} and {@code getLargeUpdateCount}, which we may never call ourselves: Oracle answers only once. */
public final class UpdateCountAdvice {
    private UpdateCountAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self, @Advice.Return long count) {
        StatementFields fields = Hooks.ofStatement(self);
        if (fields != null) {
            Hooks.PROBE.afterGetUpdateCount(fields, count);
        }
    }
}
