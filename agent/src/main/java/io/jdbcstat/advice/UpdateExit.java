package io.jdbcstat.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Exit of {@code executeUpdate} and {@code executeLargeUpdate}. */
public final class UpdateExit {
    private UpdateExit() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call, @Advice.Return long count, @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                if (failure == null && Hooks.PROBE.obstacleToSkip(call) == 0) {
                    Hooks.PROBE.afterSkipped(call, null);
                } else {
                    Hooks.PROBE.afterUpdate(call, count, failure);
                }
            } finally {
                call.open = false;
            }
        }
    }
}
