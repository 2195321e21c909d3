package io.jdbcstat.stack;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What to call the task that this thread is running. Both names are null for a connection pool's or a test runner's own.
 *
 * @param ofTask after the innermost object that was handed to the executor
 * @param ofRun the same; or, if that is a library's, after the first of the application's methods that it has called
 * @param runsOtherCode whether another run of the same classes may have another name
 */
public record TaskName(@Nullable String ofTask, @Nullable String ofRun, boolean runsOtherCode) {
    private static final StackWalker WALKER = StackWalker.getInstance(
            Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE, StackWalker.Option.SHOW_HIDDEN_FRAMES));

    /** What Java, Kotlin and Scala put around the name of the method that a lambda is written in. */
    private static final Set<String> LAMBDA_WORDS = Set.of("lambda", "anonfun", "adapted");

    /** What they run outside a test is shared set-up, whose names would differ from run to run. */
    private static final List<String> TEST_RUNNERS =
            List.of("org.junit.", "org.testng.", "org.apache.maven.surefire.", "org.gradle.");

    private static final class Collected implements Consumer<StackFrame> {
        /** The latest call first. */
        final List<StackFrame> frames = new ArrayList<>();

        @Override
        public void accept(StackFrame frame) {
            frames.add(frame);
        }
    }

    /** Takes the classes of the task and of all that it may run, from the outside in. */
    public static TaskName ofRunning(List<Class<?>> classes) {
        Collected stack = new Collected();
        WALKER.forEach(stack);
        for (int i = classes.size() - 1; i >= 0; i--) {
            int entered = whereEntered(classes.get(i), stack.frames);
            if (entered >= 0) {
                return of(classes.get(i), stack.frames, entered);
            }
        }
        return new TaskName(null, null, true);
    }

    /** The outermost frame of the class; failing that, of its nearest superclass. -1 if it is not running. */
    private static int whereEntered(Class<?> type, List<StackFrame> frames) {
        for (Class<?> part = type; part != null && part != Object.class && part != Thread.class; ) {
            for (int at = frames.size() - 1; at >= 0; at--) {
                if (frames.get(at).getDeclaringClass() == part) {
                    return at;
                }
            }
            part = part.getSuperclass();
        }
        return -1;
    }

    private static TaskName of(Class<?> task, List<StackFrame> frames, int entered) {
        int at = entered;
        while (at > 0 && frames.get(at).getDeclaringClass().isHidden()) {
            at--;
        }
        String type = task.isHidden() ? frames.get(at).getClassName() : task.getName();
        if (Wrappers.isPool(type) || Wrappers.startsWithAny(type, TEST_RUNNERS)) {
            return new TaskName(null, null, false);
        }
        String name = nameOf(type, frames.get(at));
        if (!Libraries.contains(type)) {
            return new TaskName(name, name, false);
        }
        for (; at >= 0; at--) {
            StackFrame frame = frames.get(at);
            if (!Libraries.contains(frame.getClassName())
                    && frame.getDeclaringClass().getClassLoader() != TaskName.class.getClassLoader()) {
                return new TaskName(name, nameOf(frame.getClassName(), frame), true);
            }
        }
        return new TaskName(name, name, true);
    }

    private static String nameOf(String type, StackFrame frame) {
        String original = Libraries.classBehindProxy(type);
        String method = frame.getMethodName();
        for (StringTokenizer words = new StringTokenizer(method, "$"); words.hasMoreTokens(); ) {
            String word = words.nextToken();
            if (!LAMBDA_WORDS.contains(word)) {
                method = word;
                break;
            }
        }
        return (original != null ? original : type) + '#' + method;
    }
}
