package io.jdbcstat.backport;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Member;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Methods for every Java before 17. The first parameter is the object that was called. */
public final class ForJava11 {
    private ForJava11() {}

    /** A lambda's class is the only kind whose name has a slash. */
    @Stub
    public static boolean isHidden(Class<?> type) {
        return type.getName().indexOf('/') >= 0;
    }

    @Stub
    public static Class<?> ensureInitialized(MethodHandles.Lookup lookup, Class<?> type) throws ClassNotFoundException {
        return Class.forName(type.getName(), true, type.getClassLoader());
    }

    /**
     * Refuses the JDK's members as Java 17 does, but for the package that the agent opens to itself. Java 11 would allow
     * them, with a warning on the application's stderr.
     */
    @Stub
    public static boolean trySetAccessible(AccessibleObject member) {
        Class<?> owner = ((Member) member).getDeclaringClass();
        if (owner.getClassLoader() == null && !owner.getPackageName().equals("java.util.concurrent")) {
            return false;
        }
        try {
            member.setAccessible(true);
            return true;
        } catch (RuntimeException closed) {
            return false;
        }
    }
}
