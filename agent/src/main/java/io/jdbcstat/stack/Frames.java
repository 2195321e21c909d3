package io.jdbcstat.stack;

import io.jdbcstat.stats.CallPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the application's frames of a stack, as text. Any thread but an application's may use it. */
public final class Frames {
    /** A longer path keeps both its ends. */
    private static final int INNER_FRAMES = 36;

    private static final int OUTER_FRAMES = 12;

    /** By default the JVM cuts a stack trace here. */
    private static final int JVM_LIMIT = 1024;

    private static final int MAX_LIBRARIES = 6;
    private static final int REMEMBERED = 2048;
    private static final String AGENT_LOADER = "jdbcstat";

    private record Verdict(String className, boolean application) {}

    private record Known(long hash, List<String> path) {}

    private final Predicate<String> isJdbcClass;
    private final List<String> wrappers;

    // Racy memos of immutable records.
    private final @Nullable Verdict[] verdicts = new Verdict[REMEMBERED];
    private final @Nullable Known[] paths = new Known[REMEMBERED / 8];

    /** {@code isJdbcClass} tells, by name, the classes of drivers and wrappers from the application's. */
    public Frames(Predicate<String> isJdbcClass, List<String> wrappers) {
        this.isJdbcClass = isJdbcClass;
        this.wrappers = wrappers;
    }

    /** Whether a frame, or a class name, is of the JDK, a driver, a pool or a well-known library. */
    public static boolean isLibrary(String frame) {
        int bracket = frame.indexOf('(');
        return Libraries.contains(bracket < 0 ? frame : frame.substring(0, bracket));
    }

    /** As in a stack trace, but without loader and module, which differ between JVMs that run the same code. */
    public static String render(StackTraceElement frame) {
        String file =
                frame.isNativeMethod() ? "Native Method" : Objects.toString(frame.getFileName(), "Unknown Source");
        String line = frame.getLineNumber() >= 0 && frame.getFileName() != null ? ":" + frame.getLineNumber() : "";
        return frame.getClassName() + "." + frame.getMethodName() + "(" + file + line + ")";
    }

    /** Innermost first. */
    public List<String> pathOf(StackTraceElement[] stack) {
        List<StackTraceElement> kept = new ArrayList<>();
        long hash = 0;
        int entered = 0;
        for (int i = 0; i < stack.length; i++) {
            StackTraceElement frame = stack[i];
            if (isApplication(frame)
                    && !(kept.isEmpty() && Intermediaries.isWoven(stack, i))
                    && !(i > 0 && passesRequestOn(frame, stack[i - 1]))) {
                if (kept.isEmpty()) {
                    entered = Math.max(0, i - 1);
                    StackTraceElement proxied =
                            TestCode.isNamedLikeOne(frame.getClassName()) ? proxied(stack, i) : null;
                    if (proxied != null) {
                        kept.add(proxied);
                        hash = proxied.hashCode();
                    }
                }
                kept.add(frame);
                hash = (hash + frame.getClassName().hashCode()) * 0x9E3779B97F4A7C15L;
                hash = (hash ^ hash >>> 32) * 31 + frame.getMethodName().hashCode() * 65_599L + frame.getLineNumber();
            }
        }
        if (kept.isEmpty()) {
            return pathThroughLibraries(stack);
        }
        int slot = Long.hashCode(hash) & (paths.length - 1);
        Known known = paths[slot];
        if (known == null || known.hash != hash) {
            kept.subList(0, Intermediaries.sessionFrames(kept, stack[entered])).clear();
            known = new Known(hash, render(kept, stack.length >= JVM_LIMIT));
            paths[slot] = known;
        }
        return known.path;
    }

    /** What a proxy writes at its commit is the work of the application's method, and not of the test that called it. */
    private static @Nullable StackTraceElement proxied(StackTraceElement[] stack, int end) {
        for (int i = 0; i < end; i++) {
            String name = stack[i].getClassName();
            String behind = name.contains("$HibernateProxy") ? null : Libraries.classBehindProxy(name);
            if (behind != null) {
                return new StackTraceElement(behind, stack[i].getMethodName(), null, -1);
            }
        }
        return null;
    }

    private static List<String> render(List<StackTraceElement> frames, boolean outerEndLost) {
        boolean cut = frames.size() > INNER_FRAMES + 1 + OUTER_FRAMES;
        List<String> path = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            if (!cut || i < INNER_FRAMES || (i >= frames.size() - OUTER_FRAMES && !outerEndLost)) {
                path.add(render(frames.get(i)));
            } else if (i == INNER_FRAMES) {
                path.add(CallPath.CUT);
            }
        }
        if (outerEndLost && !cut) {
            path.add(CallPath.CUT);
        }
        return List.copyOf(path);
    }

    /** A servlet filter is around everything, and would be blamed for what the libraries inside it do. */
    private static boolean passesRequestOn(StackTraceElement frame, StackTraceElement called) {
        return called.getMethodName().equals("doFilter")
                && frame.getMethodName().startsWith("doFilter");
    }

    /**
     * For a stack with no frame of the application, as when an ORM loads lazily for a JSON writer, or flushes at a
     * proxy's commit. It has the frame by which each library was entered. A proxy of one of the application's classes
     * comes first, under that class's name.
     */
    private List<String> pathThroughLibraries(StackTraceElement[] stack) {
        List<String> path = new ArrayList<>();
        String lastLibrary = "";
        for (StackTraceElement frame : stack) {
            String name = frame.getClassName();
            String proxied = Libraries.classBehindProxy(name);
            if (proxied != null) {
                path.add(0, proxied + "." + frame.getMethodName() + "(Unknown Source)");
                break;
            }
            if (!isOurs(frame) && !isJdbcClass.test(name) && !Libraries.isRuntimeOrDriver(name)) {
                String library = Libraries.nameOf(name);
                if (library.equals(lastLibrary)) {
                    path.remove(path.size() - 1);
                } else if (path.size() == MAX_LIBRARIES) {
                    continue;
                }
                path.add(render(frame));
                lastLibrary = library;
            }
        }
        return List.copyOf(path);
    }

    private boolean isApplication(StackTraceElement frame) {
        String name = frame.getClassName();
        int slot = name.hashCode() & (REMEMBERED - 1);
        Verdict verdict = verdicts[slot];
        if (verdict == null || !verdict.className.equals(name)) {
            boolean library =
                    Libraries.contains(name) || Wrappers.startsWithAny(name, wrappers) || isJdbcClass.test(name);
            verdict = new Verdict(name, !library);
            verdicts[slot] = verdict;
        }
        return verdict.application && !isOurs(frame);
    }

    private static boolean isOurs(StackTraceElement frame) {
        return AGENT_LOADER.equals(frame.getClassLoaderName());
    }
}
