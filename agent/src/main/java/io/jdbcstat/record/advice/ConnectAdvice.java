package io.jdbcstat.record.advice;

import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.Hooks;
import java.util.Properties;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/** {@code Driver.connect}. */
public final class ConnectAdvice {
    private ConnectAdvice() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable Call enter() {
        return Hooks.PROBE.beforeConnect();
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
            @Advice.Enter @Nullable Call call,
            @Advice.Argument(0) @Nullable String url,
            @Advice.Argument(1) @Nullable Properties info,
            @Advice.Return @Nullable Object connection) {
        if (call != null) {
            try {
                Hooks.PROBE.afterConnect(call, url, info, connection);
            } finally {
                call.open = false;
            }
        }
    }
}
