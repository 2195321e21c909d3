package io.jdbcstat.backport;

import java.util.Set;
import java.util.function.Consumer;
import xyz.wagyourtail.jvmdg.version.Adapter;

/**
 * {@link StackWalker} on Java 8, with classes and hidden frames. A security manager gets the stack's classes, with those
 * of lambdas but without reflection's. A throwable gets its methods, the other way round. This joins the two.
 */
@Adapter("java/lang/StackWalker")
public final class Walker {
    @Adapter("java/lang/StackWalker$Option")
    public enum Option {
        RETAIN_CLASS_REFERENCE,
        SHOW_HIDDEN_FRAMES
    }

    @Adapter("java/lang/StackWalker$StackFrame")
    public interface Frame {
        Class<?> getDeclaringClass();

        String getMethodName();

        default String getClassName() {
            return getDeclaringClass().getName();
        }
    }

    private record Call(
            @Override Class<?> getDeclaringClass, @Override String getMethodName) implements Frame {}

    /** Never installed. */
    @SuppressWarnings("removal")
    private static final class Classes extends SecurityManager {
        Class<?>[] onStack() {
            return getClassContext();
        }
    }

    /** Those of {@link Classes#onStack} and {@link #forEach}. */
    private static final int OWN_FRAMES = 2;

    private final Classes classes = new Classes();

    public static Walker getInstance(Set<Option> options) {
        return new Walker();
    }

    public void forEach(Consumer<? super Frame> action) {
        Class<?>[] types = classes.onStack();
        StackTraceElement[] trace = new Throwable().getStackTrace();
        int next = 0;
        for (int i = OWN_FRAMES; i < types.length; i++) {
            int at = next;
            while (at < trace.length && !trace[at].getClassName().equals(types[i].getName())) {
                at++;
            }
            boolean found = at < trace.length;
            action.accept(new Call(types[i], found ? trace[at].getMethodName() : "run"));
            next = found ? at + 1 : next;
        }
    }
}
