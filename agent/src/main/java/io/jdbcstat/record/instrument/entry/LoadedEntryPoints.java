package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.Loaders;
import io.jdbcstat.stack.Wrappers;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Picks the loaded classes that may have entry points. It does not ask for their methods, which would load the classes
 * that those mention.
 */
final class LoadedEntryPoints {
    /** These hold no annotated entry point of the application's, and are most of what is loaded. */
    private static final List<String> LIBRARIES = List.of(
            "org/springframework/",
            "org/hibernate/",
            "org/apache/",
            "org/junit/",
            "com/fasterxml/",
            "net/bytebuddy/",
            "io/netty/",
            "jakarta/",
            "javax/",
            "kotlin/");

    private final EntryPointFinder finder;
    private final Set<String> interfaces = new HashSet<>();
    private final Set<String> annotations = new HashSet<>();
    private final Map<Class<?>, Boolean> implementers = new HashMap<>();

    LoadedEntryPoints(EntryPointFinder finder) {
        this.finder = finder;
        for (EntryPoint row : finder.inAnyClass()) {
            (row.match() == EntryPoint.Match.ANNOTATED ? annotations : interfaces).add(row.type());
        }
    }

    Set<Class<?>> among(Instrumentation instrumentation) {
        List<Class<?>> classes = new ArrayList<>();
        boolean annotationInUse = false;
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (Loaders.isApplicationLoader(type.getClassLoader()) && instrumentation.isModifiableClass(type)) {
                classes.add(type);
                annotationInUse |= annotations.contains(nameOf(type));
            }
        }
        Set<Class<?>> found = new HashSet<>();
        for (Class<?> type : classes) {
            Class<?> parent = type.getSuperclass();
            if (finder.names(nameOf(type))
                    || (parent != null && !finder.listedFor(nameOf(parent)).isEmpty())
                    || isImplementer(type)
                    || (annotationInUse && fileShowsEntryPoint(type))) {
                found.add(type);
            }
        }
        return found;
    }

    private boolean isImplementer(@Nullable Class<?> type) {
        if (type == null) {
            return false;
        }
        Boolean known = implementers.get(type);
        if (known != null) {
            return known;
        }
        boolean found = interfaces.contains(nameOf(type)) || isImplementer(type.getSuperclass());
        for (Class<?> implemented : type.getInterfaces()) {
            found |= isImplementer(implemented);
        }
        implementers.put(type, found);
        return found;
    }

    private boolean fileShowsEntryPoint(Class<?> type) {
        String name = nameOf(type);
        ClassLoader loader = type.getClassLoader();
        if (loader == null || Wrappers.startsWithAny(name, LIBRARIES)) {
            return false;
        }
        ClassOutline outline = ClassOutline.read(loader, name);
        return outline != null && !finder.find(loader, name, outline).isEmpty();
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
