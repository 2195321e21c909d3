package io.jdbcstat.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;

/** {@code getMoreResults}. */
public final class MoreResultsAdvice {
    private MoreResultsAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self) {
        StatementFields fields = Hooks.ofStatement(self);
        if (fields != null) {
            Hooks.PROBE.afterGetMoreResults(fields);
        }
    }
}
