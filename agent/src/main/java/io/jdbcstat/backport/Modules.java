package io.jdbcstat.backport;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import xyz.wagyourtail.jvmdg.version.Adapter;
import xyz.wagyourtail.jvmdg.version.Ref;
import xyz.wagyourtail.jvmdg.version.Stub;

/** Modules and loaders on Java 8, where the boot loader has all of the JDK and everything is open. */
public final class Modules {
    private Modules() {}

    /** All the classes of one loader. */
    @Adapter("java/lang/Module")
    public static final class Module {
        private final @Nullable ClassLoader loader;

        Module(@Nullable ClassLoader loader) {
            this.loader = loader;
        }

        public boolean canRead(Module other) {
            return true;
        }
    }

    @Adapter("java/lang/ModuleLayer")
    public static final class Layer {
        /** A class of each module that a JRE or a compact profile may lack. */
        private static final Map<String, String> OPTIONAL = Map.of(
                "java.sql", "java.sql.Driver",
                "java.management", "java.lang.management.ThreadMXBean",
                "java.management.rmi", "javax.management.remote.rmi.RMIServer",
                "jdk.attach", "com.sun.tools.attach.VirtualMachine");

        public static Layer boot() {
            return new Layer();
        }

        public Optional<Module> findModule(String name) {
            Module ours = getModule(Layer.class);
            return Optional.ofNullable(forName(ours, OPTIONAL.getOrDefault(name, "java.lang.Object")))
                    .map(Modules::getModule);
        }
    }

    @Stub
    public static Module getModule(Class<?> type) {
        return new Module(type.getClassLoader());
    }

    @Stub(ref = @Ref("java/lang/Class"))
    public static @Nullable Class<?> forName(Module module, String name) {
        try {
            return Class.forName(name, false, module.loader);
        } catch (ClassNotFoundException absent) {
            return null;
        }
    }

    @Stub
    public static void redefineModule(
            Instrumentation instrumentation,
            Module module,
            Set<?> reads,
            Map<?, ?> exports,
            Map<?, ?> opens,
            Set<?> uses,
            Map<?, ?> provides) {}

    /** The boot loader. The extension loader is the application's, since drivers are put there. */
    @Stub(ref = @Ref("java/lang/ClassLoader"))
    public static @Nullable ClassLoader getPlatformClassLoader() {
        return null;
    }

    /** Only the agent's own loader is known by name. */
    @Stub
    public static @Nullable String getClassLoaderName(StackTraceElement frame) {
        String name = frame.getClassName();
        boolean ours = name.startsWith("io.jdbcstat.")
                && Modules.class.getResource('/' + name.replace('.', '/') + ".class") != null;
        return ours ? "jdbcstat" : null;
    }

    /** Good only for {@link #defineClass}. */
    @Stub(ref = @Ref("java/lang/invoke/MethodHandles"))
    public static MethodHandles.Lookup privateLookupIn(Class<?> neighbour, MethodHandles.Lookup caller) {
        return caller.in(neighbour);
    }

    /** Unlike a jar on the boot class path, this needs no temporary file. */
    @Stub
    public static Class<?> defineClass(MethodHandles.Lookup lookup, byte[] classFile)
            throws ReflectiveOperationException {
        Class<?> unsafe = Class.forName("sun.misc.Unsafe");
        Field instance = unsafe.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        ClassLoader loader = lookup.lookupClass().getClassLoader();
        return (Class<?>) unsafe.getMethod(
                        "defineClass",
                        String.class,
                        byte[].class,
                        int.class,
                        int.class,
                        ClassLoader.class,
                        ProtectionDomain.class)
                .invoke(instance.get(null), null, classFile, 0, classFile.length, loader, null);
    }
}
