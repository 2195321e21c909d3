package io.jdbcstat.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.StatementFields;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Entry of every execute method but the batches. The exit depends on what the method returns. */
public final class ExecuteEntry {
    private ExecuteEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        StatementFields fields = Hooks.ofStatement(self);
        Call repeat = sql == null && fields != null ? Hooks.PROBE.beforeRepeat(fields) : null;
        return repeat != null ? repeat : Hooks.PROBE.beforeExecute(self, fields, sql);
    }
}
