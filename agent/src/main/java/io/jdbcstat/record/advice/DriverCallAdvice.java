package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Metadata and row updates, in which a driver may run SQL of its own. */
public final class DriverCallAdvice {
    private DriverCallAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter() {
        return Hooks.PROBE.beforeDriverCall();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(@Advice.Enter @Nullable Call call) {
        if (call != null) {
            call.open = false;
        }
    }
}
