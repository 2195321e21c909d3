package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.Loaders;
import io.jdbcstat.record.probe.entry.ListedMethods;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives advice to the entry points among the classes that load, and those that were loaded before. */
final class EntryTransformer implements ClassFileTransformer {
    private static final String HOOKS = EntryHooks.class.getName().replace('.', '/');

    private final Instrumentation instrumentation;
    private final EntryPointFinder finder;
    private final Log log;

    /** This instance handles the classes that are loaded already, and no others. */
    private final boolean forLoadedClasses;

    /** Made when first needed, since it loads Byte Buddy. Two threads may each make one. */
    private volatile @Nullable EntryWeaver weaver;

    EntryTransformer(Instrumentation instrumentation, EntryPointFinder finder, Log log, boolean forLoadedClasses) {
        this.instrumentation = instrumentation;
        this.finder = finder;
        this.log = log;
        this.forLoadedClasses = forLoadedClasses;
    }

    /** Only Java 8 calls this one, and there any module will do. */
    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        return transform(Object.class.getModule(), loader, internalName, redefined, domain, bytes);
    }

    @Override
    public byte @Nullable [] transform(
            Module module,
            @Nullable ClassLoader loader,
            @Nullable String internalName,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        if (loader == null || !Loaders.isApplicationLoader(loader) || (forLoadedClasses && redefined == null)) {
            return null;
        }
        Map<String, EntryPoint> rows = Map.of();
        try {
            ClassOutline outline = new ClassOutline(bytes);
            String className = internalName != null ? internalName : outline.name();
            Map<String, EntryPoint> inTable = finder.findInTable(className, outline);
            Map<String, EntryPoint> listed = finder.findListed(loader, className, outline, inTable);
            warnOfMissingMethods(className, listed);
            boolean isTest = TestCalls.isTestClass(className, outline, domain) && !outline.mentions(HOOKS);
            if (inTable.isEmpty() && listed.isEmpty() && !isTest) {
                return null;
            }
            // A class that has advice may still lack that of a method listed since. Having it twice does no harm.
            rows = new HashMap<>(outline.mentions(HOOKS) ? Map.of() : inTable);
            rows.putAll(listed);
            if ((rows.isEmpty() && !isTest)
                    || outline.superName().equals("java/lang/reflect/Proxy")
                    || !Loaders.seesHooks(loader)) {
                return null;
            }
            letRead(module, EntryHooks.class.getModule());
            byte[] woven = rows.isEmpty() ? bytes : weaver().weave(bytes, rows);
            return isTest ? TestCalls.Weaver.announced(woven) : woven;
        } catch (Throwable failure) {
            // Bytes that are no class file are the JVM's to refuse.
            if (!rows.isEmpty()) {
                log.error("instrument", failure);
            }
            return null;
        }
    }

    private void warnOfMissingMethods(String className, Map<String, EntryPoint> found) {
        ListedMethods listed = finder.listed;
        if (listed.isEmpty()) {
            return;
        }
        String type = className.replace('/', '.');
        for (String wanted : listed.methodsOf(type)) {
            boolean present = false;
            for (EntryPoint row : found.values()) {
                present |= ListedMethods.matches(wanted, row.method());
            }
            if (!present) {
                log.warn("entry_points: " + type + " declares no method " + wanted
                        + " with a body; name the class that does");
            }
        }
    }

    /** Unlike a driver, a named module with an entry point may have no use for {@code java.sql}. */
    private void letRead(Module module, Module hooks) {
        if (!module.canRead(hooks)) {
            instrumentation.redefineModule(module, Set.of(hooks), Map.of(), Map.of(), Set.of(), Map.of());
        }
    }

    private EntryWeaver weaver() {
        EntryWeaver made = weaver;
        if (made == null) {
            made = new EntryWeaver();
            weaver = made;
        }
        return made;
    }
}
