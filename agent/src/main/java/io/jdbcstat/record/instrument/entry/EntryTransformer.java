package io.jdbcstat.record.instrument.entry;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.hook.EntryHooks;
import io.jdbcstat.record.instrument.ClassOutline;
import io.jdbcstat.record.instrument.Instrumenter;
import io.jdbcstat.record.instrument.Loaders;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.security.ProtectionDomain;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives advice to the entry points among the classes that load, and those that were loaded before. */
public final class EntryTransformer implements ClassFileTransformer {
    private static final String HOOKS = EntryHooks.class.getName().replace('.', '/');

    private final Instrumentation instrumentation;
    private final EntryPointFinder finder;
    private final Log log;

    /** This instance handles the classes that were loaded before an attach, and no others. */
    private final boolean forLoadedClasses;

    /** Made when first needed, since it loads Byte Buddy. Two threads may each make one. */
    private volatile @Nullable EntryWeaver weaver;

    private EntryTransformer(
            Instrumentation instrumentation, EntryPointFinder finder, Log log, boolean forLoadedClasses) {
        this.instrumentation = instrumentation;
        this.finder = finder;
        this.log = log;
        this.forLoadedClasses = forLoadedClasses;
    }

    /**
     * Call it after {@link Instrumenter#install}, whose transformer leaves alone a class that names a hook type.
     *
     * @param listed the setting {@code entry_points}
     */
    public static void install(Instrumentation instrumentation, List<String> listed, Log log) {
        EntryPointFinder finder = new EntryPointFinder(EntryPointTable.rows(), listed);
        // One that can retransform would cost another copy of every class file that loads.
        instrumentation.addTransformer(new EntryTransformer(instrumentation, finder, log, false), false);

        Set<Class<?>> loaded = new LoadedEntryPoints(finder).among(instrumentation);
        if (loaded.isEmpty()) {
            return;
        }
        instrumentation.addTransformer(new EntryTransformer(instrumentation, finder, log, true), true);
        for (Throwable failure :
                Instrumenter.retransformAll(instrumentation, loaded).values()) {
            log.error("instrument", failure);
        }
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
            rows = finder.find(loader, className, outline);
            warnOfMissingMethods(className, rows);
            if (rows.isEmpty()
                    || outline.superName().equals("java/lang/reflect/Proxy")
                    || outline.mentions(HOOKS)
                    || !Loaders.seesHooks(loader)) {
                return null;
            }
            letRead(module, EntryHooks.class.getModule());
            return weaver().weave(bytes, rows);
        } catch (Throwable failure) {
            // Bytes that are no class file are the JVM's to refuse.
            if (!rows.isEmpty()) {
                log.error("instrument", failure);
            }
            return null;
        }
    }

    private void warnOfMissingMethods(String className, Map<String, EntryPoint> found) {
        for (EntryPoint wanted : finder.listedFor(className)) {
            boolean present = false;
            for (EntryPoint row : found.values()) {
                present |= row.method().equals(wanted.method());
            }
            if (!present) {
                log.warn("entry_points: " + className.replace('/', '.') + " declares no method " + wanted.method()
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
