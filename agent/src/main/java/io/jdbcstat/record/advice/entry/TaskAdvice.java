package io.jdbcstat.record.advice.entry;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.advice.entry.Read.Fact;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** A method that runs a task, or goes on with a request that began elsewhere. */
public final class TaskAdvice {
    private TaskAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter(@Read(Fact.KEY) @Nullable Object key, @Read(Fact.TASK) @Nullable Object task) {
        Object known = key;
        return known == null ? null : EntryHooks.TASKS.start(known, task);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(@Advice.Enter @Nullable Call call) {
        if (call != null) {
            try {
                EntryHooks.TASKS.end(call);
            } finally {
                call.open = false;
            }
        }
    }
}
