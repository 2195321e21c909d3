package io.jdbcstat.record.probe.entry;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.event.Request;
import io.jdbcstat.record.probe.request.RequestRecorder;
import io.jdbcstat.record.probe.state.Visit;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Ends an asynchronous servlet request when its container does. Only an {@code AsyncListener} hears of every way to end:
 * {@code complete}, a dispatch, a time-out and a client that has gone.
 */
final class Completions {
    /** {@code AsyncContext.addListener}. The value hangs on its class, so it pins no loader. */
    private static final class Adders extends ClassValue<Optional<Method>> {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            for (Class<?> part = type; part != null; part = part.getSuperclass()) {
                for (Class<?> implemented : part.getInterfaces()) {
                    for (Method method : implemented.getMethods()) {
                        if (method.getName().equals("addListener")
                                && method.getParameterCount() == 1
                                && method.getDeclaringClass().getName().endsWith(".servlet.AsyncContext")) {
                            return Optional.of(method);
                        }
                    }
                }
            }
            return Optional.empty();
        }
    }

    private final Adders adders = new Adders();
    private final RequestRecorder requests;
    private final Log log;

    Completions(RequestRecorder requests, Log log) {
        this.requests = requests;
        this.log = log;
    }

    /** For a visit that is about to end. No container completes a request before its dispatch has returned. */
    void await(Visit visit, Object asyncContext) throws IllegalAccessException {
        Method adder = adders.get(asyncContext.getClass()).orElse(null);
        Request request = visit.request();
        if (adder == null || !visit.endsRequest || request.continued) {
            return;
        }
        Class<?> type = adder.getParameterTypes()[0];
        Object listener =
                Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, new Listener(request, adder));
        try {
            adder.invoke(asyncContext, listener);
            request.hold();
            request.awaitsCompletion = true;
            visit.endsRequest = false;
        } catch (InvocationTargetException alreadyOver) {
            // The request then ends with this visit.
        }
    }

    private final class Listener implements InvocationHandler {
        private final Request request;
        private final Method adder;

        Listener(Request request, Method adder) {
            this.request = request;
            this.adder = adder;
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public @Nullable Object invoke(Object self, Method method, Object[] arguments) {
            return switch (method.getName()) {
                case "equals" -> self == arguments[0];
                case "hashCode" -> System.identityHashCode(self);
                case "toString" -> "jdbcstat's AsyncListener";
                default -> {
                    hear(self, method, arguments[0]);
                    yield null;
                }
            };
        }

        private void hear(Object self, Method method, Object event) {
            try {
                if (method.getName().equals("onComplete") && request.awaitsCompletion) {
                    request.awaitsCompletion = false;
                    requests.answer(request);
                } else if (method.getName().equals("onStartAsync")) {
                    // The container drops its listeners at each new cycle.
                    Method context = method.getParameterTypes()[0].getMethod("getAsyncContext");
                    adder.invoke(context.invoke(event), self);
                }
            } catch (Throwable fault) {
                log.error("entry point", fault);
            }
        }
    }
}
