package io.jdbcstat.record.instrument;

import io.jdbcstat.hook.Hooks;
import org.jspecify.annotations.Nullable;

/** Whose classes can be given advice. */
public final class Loaders {
    private Loaders() {}

    public static boolean isApplicationLoader(@Nullable ClassLoader loader) {
        return loader != null
                && !loader.equals(ClassLoader.getPlatformClassLoader())
                && !loader.equals(Loaders.class.getClassLoader());
    }

    public static boolean seesHooks(ClassLoader loader) {
        try {
            return Class.forName(Hooks.class.getName(), false, loader) == Hooks.class;
        } catch (ClassNotFoundException | LinkageError hidden) {
            return false;
        }
    }
}
