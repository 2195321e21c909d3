package io.jdbcstat.record.instrument.task;

import io.jdbcstat.common.log.Log;
import io.jdbcstat.record.instrument.Instrumenter;
import io.jdbcstat.record.probe.task.Tasks;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassWriter;
import net.bytebuddy.jar.asm.Opcodes;
import net.bytebuddy.jar.asm.Type;
import net.bytebuddy.jar.asm.commons.ClassRemapper;
import net.bytebuddy.jar.asm.commons.SimpleRemapper;
import org.jspecify.annotations.Nullable;

/**
 * Loads the JDK's executors with their patches, all at once, and turns the bridge on only if all of them fit. To wait
 * until each is needed would run this code on any thread, and could leave one half of a pair out.
 */
public final class JdkInstrumenter implements ClassFileTransformer {
    private static final String PACKAGE = "java/util/concurrent/";

    private final List<List<Patch>> needs;
    private final Map<String, List<Patch>> byClass = new HashMap<>();

    /** The patches that fitted, for each class that has been seen. */
    private final Map<String, List<Patch>> applied = new ConcurrentHashMap<>();

    /** Those that were loaded too early to be changed as they loaded. */
    private final Set<Class<?>> late = new HashSet<>();

    JdkInstrumenter(List<List<Patch>> needs) {
        this.needs = needs;
        for (List<Patch> need : needs) {
            for (Patch patch : need) {
                List<Patch> ofClass = byClass.getOrDefault(PACKAGE + patch.type(), new ArrayList<>());
                ofClass.add(patch);
                byClass.put(PACKAGE + patch.type(), ofClass);
            }
        }
    }

    public static void install(Instrumentation instrumentation, Tasks tasks, Log log) {
        String problem;
        try {
            Class<?> bridge = defineBridge(instrumentation);
            problem = new JdkInstrumenter(Patch.all()).patchAll(instrumentation);
            if (problem == null) {
                bridge.getField("probe").set(null, BridgeListener.warmedUp(tasks));
            }
        } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError failure) {
            problem = failure.toString();
        }
        if (problem != null) {
            log.warn("requests are not followed to the executors of this JDK, so their SQL goes under <none>: "
                    + problem);
        }
    }

    private static Class<?> defineBridge(Instrumentation instrumentation) throws IOException, IllegalAccessException {
        // Opened to our own loader alone: the package stays closed to the application.
        Map<String, Set<Module>> opens = Map.of("java.util.concurrent", Set.of(JdkInstrumenter.class.getModule()));
        instrumentation.redefineModule(Object.class.getModule(), Set.of(), Map.of(), opens, Set.of(), Map.of());
        String template = Type.getInternalName(Bridge.class);
        try (InputStream in = JdkInstrumenter.class.getClassLoader().getResourceAsStream(template + ".class")) {
            ClassWriter renamed = new ClassWriter(0);
            new ClassReader(Objects.requireNonNull(in, template))
                    .accept(new ClassRemapper(renamed, new SimpleRemapper(Opcodes.ASM9, template, Patcher.BRIDGE)), 0);
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Executor.class, MethodHandles.lookup());
            return lookup.ensureInitialized(lookup.defineClass(renamed.toByteArray()));
        }
    }

    /** Returns what went wrong, or null. */
    private @Nullable String patchAll(Instrumentation instrumentation) {
        instrumentation.addTransformer(this, false);
        for (String name : byClass.keySet()) {
            Class<?> type = Class.forName(Object.class.getModule(), name.replace('/', '.'));
            if (type != null && !applied.containsKey(name)) {
                late.add(type);
            }
        }
        instrumentation.removeTransformer(this);
        if (!late.isEmpty()) {
            // It stays, or another agent's retransformation would undo the patches.
            instrumentation.addTransformer(this, true);
            Map<Class<?>, Throwable> failures = Instrumenter.retransformAll(instrumentation, late);
            if (!failures.isEmpty()) {
                return failures.toString();
            }
        }
        return misfit();
    }

    /** Names a patch that found no place; null if there is none. */
    @Nullable
    @SuppressWarnings("ReferenceEquality")
    String misfit() {
        for (List<Patch> need : needs) {
            boolean exists = false;
            boolean fitted = false;
            for (Patch patch : need) {
                List<Patch> inClass = applied.get(PACKAGE + patch.type());
                exists |= inClass != null;
                for (Patch done : inClass == null ? List.<Patch>of() : inClass) {
                    fitted |= done == patch;
                }
            }
            if (exists && !fitted) {
                return need.get(0).type() + " has no " + need.get(0).method().split("\\(", -1)[0] + " as expected";
            }
        }
        return null;
    }

    @Override
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] bytes) {
        List<Patch> patches = loader == null && name != null ? byClass.get(name) : null;
        if (name == null || patches == null || (redefined != null && !late.contains(redefined))) {
            return null;
        }
        // First, so that a class file which cannot be read counts as a misfit.
        applied.put(name, List.of());
        List<Patch> fitted = new ArrayList<>();
        byte[] patched = Patcher.patch(bytes, patches, fitted);
        applied.put(name, fitted);
        return patched;
    }
}
