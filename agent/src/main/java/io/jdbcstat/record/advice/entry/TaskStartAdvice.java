package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Like {@link TaskAdvice}, where one method is called before the work and another after it. */
public final class TaskStartAdvice {
    private TaskStartAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static void enter(
            @Read(Fact.SKIP) boolean skip, @Read(Fact.KEY) Object key, @Read(Fact.TASK) @Nullable Object task) {
        if (!skip) {
            EntryHooks.TASKS.start(key, task);
        }
    }
}
