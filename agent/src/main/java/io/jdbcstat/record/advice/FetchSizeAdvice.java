package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;

/** {@code setFetchSize}. It only stores the number, because pgjdbc calls it in every statement's constructor. */
public final class FetchSizeAdvice {
    private FetchSizeAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class)
    static void exit(@Advice.This Object self, @Advice.Argument(0) int rows) {
        StatementFields fields = Hooks.ofStatement(self);
        if (fields != null) {
            fields.jdbcstat$fetchSize(rows);
        }
    }
}
