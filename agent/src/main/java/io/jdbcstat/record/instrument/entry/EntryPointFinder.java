package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.record.advice.entry.Read.Fact;
import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.NameSet;
import io.jdbcstat.record.probe.entry.ListedMethods;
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
    private static final int SYNTHETIC = 0x1000;
    private static final String ASYNC = "Lorg/springframework/scheduling/annotation/Async;";

    /** Messaging libraries and tracers, whose listeners only pass a message on. */
    private static final List<String> ADAPTERS = List.of(
            "org/springframework/",
            "org/apache/activemq/",
            "com/rabbitmq/",
            "io/opentelemetry/",
            "io/opentracing/",
            "brave/",
            "datadog/",
            "co/elastic/",
            "com/nr/",
            "org/apache/skywalking/");

    private final Map<String, List<EntryPoint>> declared = new HashMap<>();
    private final List<EntryPoint> inAnyClass = new ArrayList<>();
    private final NameSet methodNames;
    private final NameSet annotations;

    /** The setting {@code entry_points}. */
    volatile ListedMethods listed = new ListedMethods(List.of());

    EntryPointFinder(List<EntryPoint> table) {
        List<String> names = new ArrayList<>();
        List<String> descriptors = new ArrayList<>();
        for (EntryPoint row : table) {
            if (row.match() == EntryPoint.Match.DECLARED) {
                List<EntryPoint> ofClass = declared.getOrDefault(row.type(), new ArrayList<>());
                ofClass.add(row);
                declared.put(row.type(), ofClass);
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

    /** The table's rows for a class's methods, by each method's name and descriptor. */
    Map<String, EntryPoint> findInTable(String className, ClassOutline outline) {
        List<EntryPoint> own = declared.get(className);
        if (own == null && !outline.hasMethodAmong(methodNames, annotations)) {
            return Map.of();
        }
        List<EntryPoint> rows = new ArrayList<>(own == null ? List.of() : own);
        rows.addAll(inAnyClass);
        Map<String, EntryPoint> found = new HashMap<>();
        for (ClassOutline.Method method : outline.declaredMethods()) {
            for (EntryPoint row : rows) {
                if (hasOwnCode(method) && matches(row, className, outline, method)) {
                    found.putIfAbsent(method.name() + method.descriptor(), row);
                }
            }
        }
        return found;
    }

    /** Rows for a class's methods that are listed in the setting. A {@code *} leaves out what the table has. */
    Map<String, EntryPoint> findListed(
            ClassLoader loader, String className, ClassOutline outline, Map<String, EntryPoint> inTable) {
        ListedMethods setting = listed;
        if (setting.isEmpty()) {
            return Map.of();
        }
        boolean generated = className.contains("$$")
                && setting.methodsOf(className.replace('/', '.')).isEmpty();
        String type = (generated ? outline.superName() : className).replace('/', '.');
        ClassOutline original = !setting.hasClass(type) ? null : generated ? behindProxy(loader, outline) : outline;
        if (original == null) {
            return Map.of();
        }
        Map<String, EntryPoint> found = new HashMap<>();
        for (ClassOutline.Method method : original.declaredMethods()) {
            String key = method.name() + method.descriptor();
            boolean byWildcard = (method.access() & SYNTHETIC) == 0 && !inTable.containsKey(key);
            if (hasOwnCode(method)
                    && (byWildcard ? setting.has(type, method.name()) : setting.spellsOut(type, method.name()))) {
                found.put(
                        key,
                        EntryPoint.begin(ListedMethods.KIND, EntryPoint.Match.DECLARED, className, method.name())
                                .with(Fact.TYPE, Expression.constant(type)));
            }
        }
        return found;
    }

    /** Whether some row of the table names this very class. */
    boolean names(String className) {
        return declared.containsKey(className);
    }

    /** The rows that go by an interface or an annotation. */
    List<EntryPoint> inAnyClass() {
        return inAnyClass;
    }

    /**
     * A generated subclass commits after the listed method has returned, so the request begins there. One that hands
     * the call to another thread would count it twice.
     */
    private static @Nullable ClassOutline behindProxy(ClassLoader loader, ClassOutline proxy) {
        ClassOutline original = ClassOutline.read(loader, proxy.superName());
        return original == null || original.mentions(ASYNC) ? null : original;
    }

    private static boolean hasOwnCode(ClassOutline.Method method) {
        return (method.access() & (Modifier.ABSTRACT | Modifier.NATIVE | BRIDGE)) == 0
                && !method.name().startsWith("<");
    }

    private static boolean matches(EntryPoint row, String className, ClassOutline outline, ClassOutline.Method method) {
        boolean fits = method.name().equals(row.method()) && method.descriptor().startsWith(row.parameters());
        boolean overrides = fits && !Modifier.isStatic(method.access());
        return switch (row.match()) {
            case DECLARED -> fits;
            case IMPLEMENTED -> overrides;
            case LISTENER -> overrides && !Wrappers.startsWithAny(className, ADAPTERS);
            case DIRECT_LISTENER ->
                overrides && !Wrappers.startsWithAny(className, ADAPTERS) && outline.mentions(row.type());
            case ANNOTATED ->
                !method.annotations().isEmpty() && method.annotations().contains(row.typeDescriptor());
        };
    }
}
