package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.Loaders;
import io.jdbcstat.record.probe.entry.ListedMethods;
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
        List<Class<?>> classes = ofApplication(instrumentation);
        boolean annotationInUse = false;
        for (Class<?> type : classes) {
            annotationInUse |= annotations.contains(nameOf(type));
        }
        Set<Class<?>> found = new HashSet<>();
        for (Class<?> type : classes) {
            if (finder.names(nameOf(type))
                    || isListed(type, finder.listed)
                    || isImplementer(type)
                    || (annotationInUse && fileShowsEntryPoint(type))) {
                found.add(type);
            }
        }
        return found;
    }

    static Set<Class<?>> listedIn(ListedMethods listed, Instrumentation instrumentation) {
        Set<Class<?>> found = new HashSet<>();
        for (Class<?> type : ofApplication(instrumentation)) {
            if (isListed(type, listed)) {
                found.add(type);
            }
        }
        return found;
    }

    private static List<Class<?>> ofApplication(Instrumentation instrumentation) {
        List<Class<?>> classes = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            if (Loaders.isApplicationLoader(type.getClassLoader()) && instrumentation.isModifiableClass(type)) {
                classes.add(type);
            }
        }
        return classes;
    }

    private static boolean isListed(Class<?> type, ListedMethods listed) {
        Class<?> parent = type.getSuperclass();
        return listed.hasClass(type.getName())
                || (parent != null && type.getName().contains("$$") && listed.hasClass(parent.getName()));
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
        return outline != null && !finder.findInTable(name, outline).isEmpty();
    }

    private static String nameOf(Class<?> type) {
        return type.getName().replace('.', '/');
    }
}
