package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.NameSet;
import io.jdbcstat.stack.Wrappers;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the entry points in a class file. Most classes cost it one look-up and one pass over their methods. */
final class EntryPointFinder {
    private static final int BRIDGE = 0x40;
    private static final List<String> MESSAGING_LIBRARIES =
            List.of("org/springframework/", "org/apache/activemq/", "com/rabbitmq/");
    private static final String ASYNC = "Lorg/springframework/scheduling/annotation/Async;";

    private final Map<String, List<EntryPoint>> declared = new HashMap<>();
    private final Map<String, List<EntryPoint>> listed = new HashMap<>();
    private final List<EntryPoint> inAnyClass = new ArrayList<>();
    private final NameSet methodNames;
    private final NameSet annotations;

    EntryPointFinder(List<EntryPoint> table, List<String> settings) {
        List<String> names = new ArrayList<>();
        List<String> descriptors = new ArrayList<>();
        for (String setting : settings) {
            EntryPoint row = EntryPointTable.listed(setting);
            add(listed, row);
            add(declared, row);
        }
        for (EntryPoint row : table) {
            if (row.match() == EntryPoint.Match.DECLARED) {
                add(declared, row);
                continue;
            }
            inAnyClass.add(row);
            if (row.match() == EntryPoint.Match.ANNOTATED) {
                descriptors.add(row.typeDescriptor());
            } else {
                names.add(row.method());
            }
        }
        methodNames = new NameSet(names);
        annotations = new NameSet(descriptors);
    }

    /** The rows for a class's methods, by each method's name and descriptor. */
    Map<String, EntryPoint> find(ClassLoader loader, String className, ClassOutline outline) {
        List<EntryPoint> own = declared.get(className);
        if (own == null && !listed.isEmpty() && className.contains("$$")) {
            own = ofProxy(loader, outline.superName());
        }
        if (own == null && !outline.hasMethodAmong(methodNames, annotations)) {
            return Map.of();
        }
        List<EntryPoint> rows = new ArrayList<>(own == null ? List.of() : own);
        rows.addAll(inAnyClass);
        Map<String, EntryPoint> found = new HashMap<>();
        for (ClassOutline.Method method : outline.declaredMethods()) {
            if ((method.access() & (Modifier.ABSTRACT | Modifier.NATIVE | BRIDGE)) == 0
                    && !method.name().startsWith("<")) {
                for (EntryPoint row : rows) {
                    if (matches(row, className, method)) {
                        found.putIfAbsent(method.name() + method.descriptor(), row);
                    }
                }
            }
        }
        return found;
    }

    /** Whether some row names this very class. */
    boolean names(String className) {
        return declared.containsKey(className);
    }

    /** The rows that the setting {@code entry_points} has for this class. */
    List<EntryPoint> listedFor(String className) {
        return listed.getOrDefault(className, List.of());
    }

    /** The rows that go by an interface or an annotation. */
    List<EntryPoint> inAnyClass() {
        return inAnyClass;
    }

    /**
     * A generated subclass commits after the listed method has returned, so the request begins there. One that hands
     * the call to another thread would count it twice.
     */
    private @Nullable List<EntryPoint> ofProxy(ClassLoader loader, String superName) {
        List<EntryPoint> rows = listed.get(superName);
        ClassOutline original = rows == null ? null : ClassOutline.read(loader, superName);
        return original == null || original.mentions(ASYNC) ? null : rows;
    }

    private static boolean matches(EntryPoint row, String className, ClassOutline.Method method) {
        if (row.match() == EntryPoint.Match.ANNOTATED) {
            return !method.annotations().isEmpty() && method.annotations().contains(row.typeDescriptor());
        }
        return method.name().equals(row.method())
                && method.descriptor().startsWith(row.parameters())
                && (row.match() == EntryPoint.Match.DECLARED || !Modifier.isStatic(method.access()))
                && (row.match() != EntryPoint.Match.LISTENER
                        || !Wrappers.startsWithAny(className, MESSAGING_LIBRARIES));
    }

    private static void add(Map<String, List<EntryPoint>> byClass, EntryPoint row) {
        byClass.putIfAbsent(row.type(), new ArrayList<>());
        byClass.get(row.type()).add(row);
    }
}
