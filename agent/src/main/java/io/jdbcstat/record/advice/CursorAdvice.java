package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import java.lang.reflect.Proxy;
import java.sql.ResultSet;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code CallableStatement.getObject}, which may give a cursor that the routine has opened. */
public final class CursorAdvice {
    private CursorAdvice() {}

    @Advice.OnMethodExit(suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.This Object self, @Advice.Return @Nullable Object rows) {
        StatementFields fields = rows instanceof ResultSet ? Hooks.ofStatement(self) : null;
        if (fields != null && fields.jdbcstat$pending() != null) {
            ResultFields result = rows instanceof ResultFields own && !(rows instanceof Proxy)
                    ? own
                    : Hooks.PROBE.standIn(rows, true);
            if (result != null) {
                Hooks.PROBE.afterGetCursor(fields, result);
            }
        }
    }
}
