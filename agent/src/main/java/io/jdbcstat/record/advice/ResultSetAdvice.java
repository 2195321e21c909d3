package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import java.lang.reflect.Proxy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code getResultSet}. */
public final class ResultSetAdvice {
    private ResultSetAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self, @Advice.Return @Nullable Object rows) {
        StatementFields fields = Hooks.ofStatement(self);
        if (fields != null && fields.jdbcstat$pending() != null) {
            ResultFields result = rows instanceof ResultFields own && !(rows instanceof Proxy)
                    ? own
                    : Hooks.PROBE.standIn(rows, true);
            if (result != null) {
                Hooks.PROBE.afterGetResultSet(fields, result);
            }
        }
    }
}
