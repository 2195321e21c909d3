package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.ResultFields;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code ResultSet.next}. */
public final class NextAdvice {
    private NextAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static long enter(@Advice.This Object self) {
        ResultFields fields = Hooks.ofResult(self);
        return fields == null ? 0 : Hooks.PROBE.beforeNext(fields);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter long entry,
            @Advice.This Object self,
            @Advice.Return boolean hasRow,
            @Advice.Thrown @Nullable Throwable failure) {
        ResultFields fields = entry == 0 ? null : Hooks.ofResult(self);
        if (fields != null) {
            Hooks.PROBE.afterNext(fields, entry, hasRow, failure);
        }
    }
}
