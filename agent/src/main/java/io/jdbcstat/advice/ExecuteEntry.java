package io.jdbcstat.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Entry of every execute method but the batches. The exit depends on what the method returns. */
public final class ExecuteEntry {
    private ExecuteEntry() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(
            @Advice.This Object self, @Advice.Argument(value = 0, optional = true) @Nullable String sql) {
        return Hooks.PROBE.beforeExecute(self, Hooks.ofStatement(self), sql);
    }
}
