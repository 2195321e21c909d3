package io.jdbcstat.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import io.jdbcstat.hook.ResultFields;
import java.lang.reflect.Proxy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** Exit of {@code executeQuery}. */
public final class QueryExit {
    private QueryExit() {}

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class, backupArguments = false)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Return @Nullable Object rows,
            @Advice.Thrown @Nullable Throwable failure) {
        if (call != null) {
            try {
                // Tested here, not in Hooks, so that each driver gets a type profile of its own.
                ResultFields fields = rows instanceof ResultFields own && !(rows instanceof Proxy)
                        ? own
                        : (ResultFields) Hooks.PROBE.standIn(rows, true);
                if (failure == null && Hooks.PROBE.obstacleToSkip(call) == 0) {
                    Hooks.PROBE.afterSkipped(call, fields);
                } else {
                    Hooks.PROBE.afterQuery(call, fields, failure);
                }
            } finally {
                call.open = false;
            }
        }
    }
}
