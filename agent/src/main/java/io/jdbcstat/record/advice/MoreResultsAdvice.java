package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code getMoreResults}, in which a driver may wait for a procedure's later results. */
public final class MoreResultsAdvice {
    private MoreResultsAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Advice.This Object self) {
        StatementFields fields = Hooks.ofStatement(self);
        return fields == null || fields.jdbcstat$pending() == null ? null : Hooks.PROBE.beforeGetMoreResults(fields);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call, @Advice.This Object self, @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            call.open = false;
        }
        StatementFields fields = Hooks.ofStatement(self);
        if (fields != null) {
            Hooks.PROBE.afterGetMoreResults(call, fields, failure);
        }
    }
}
