package io.jdbcstat.record.probe.task;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks through wrappers such as {@code FutureTask}, by their fields that hold something to run. */
final class Delegates {
    private static final int MAX_OBJECTS = 12;
    private static final String TRACERS_WRAPPER =
            "io.opentelemetry.javaagent.bootstrap.executors.ContextPropagatingRunnable";
    private static final Field[] NONE = {};
    private static final Set<String> RUNNABLE_TYPES = Set.of(
            "java.lang.Runnable",
            "java.util.concurrent.Callable",
            "java.util.function.Supplier",
            "java.util.function.Function",
            "java.util.function.BiFunction",
            "java.util.function.Consumer",
            "java.util.function.BiConsumer",
            "kotlin.coroutines.Continuation");

    /** A value has only the JDK's types and hangs on its class, so it pins no loader. */
    private static final class Fields extends ClassValue<Field[]> {
        @Override
        protected Field[] computeValue(Class<?> type) {
            List<Field> found = new ArrayList<>();
            try {
                for (Class<?> part = type; part != null; part = part.getSuperclass()) {
                    for (Field field : part.getDeclaredFields()) {
                        if (!Modifier.isStatic(field.getModifiers())
                                && RUNNABLE_TYPES.contains(field.getType().getName())
                                && !field.getName().equals("completion")
                                && field.trySetAccessible()) {
                            found.add(field);
                        }
                    }
                }
            } catch (LinkageError missingType) {
                // The class then counts as the innermost.
            }
            return found.toArray(NONE);
        }
    }

    private final Fields fields = new Fields();
    private final @Nullable Class<?> asyncSupply = ofJdk("CompletableFuture$AsyncSupply");
    private final @Nullable Class<?> asyncRun = ofJdk("CompletableFuture$AsyncRun");
    private final @Nullable Class<?> taskRunner = ofJdk("ThreadPerTaskExecutor$TaskRunner");

    private static @Nullable Class<?> ofJdk(String name) {
        return Class.forName(Object.class.getModule(), "java.util.concurrent." + name);
    }

    /** The task, or its delegate if it is of a kind that forgets that as it starts. */
    Object beforeRun(Object given) {
        Object task = given.getClass() == taskRunner ? insideOf(given) : given;
        return task.getClass() == asyncSupply || task.getClass() == asyncRun ? insideOf(task) : task;
    }

    /** OpenTelemetry's agent wraps a lambda in {@code execute}, and unwraps it for {@code beforeExecute}. */
    Object keyOf(Object task) {
        return task.getClass().getName().equals(TRACERS_WRAPPER) ? insideOf(task) : task;
    }

    private Object insideOf(Object task) {
        Field[] function = fields.get(task.getClass());
        Object delegate = function.length == 1 ? read(function[0], task) : null;
        return delegate != null ? delegate : task;
    }

    /** The classes of the task and of all that it may run, from the outside in. */
    List<Class<?>> classesIn(Object task) {
        List<Object> objects = new ArrayList<>();
        List<Class<?>> classes = new ArrayList<>();
        objects.add(task);
        for (int at = 0; at < objects.size(); at++) {
            Object holder = objects.get(at);
            classes.add(holder.getClass());
            for (Field field : fields.get(holder.getClass())) {
                Object delegate = objects.size() < MAX_OBJECTS ? read(field, holder) : null;
                if (delegate != null) {
                    objects.add(delegate);
                }
            }
        }
        return classes;
    }

    private static @Nullable Object read(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
