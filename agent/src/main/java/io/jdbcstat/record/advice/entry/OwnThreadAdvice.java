package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** A method whose first argument is a task that no queue of the application's will see. */
public final class OwnThreadAdvice {
    private OwnThreadAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(@Advice.Argument(value = 0, readOnly = false) @Nullable Runnable task) {
        if (task != null) {
            task = EntryHooks.TASKS.forOwnThread(task);
        }
    }
}
