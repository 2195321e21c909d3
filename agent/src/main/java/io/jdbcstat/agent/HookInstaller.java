package io.jdbcstat.agent;

import io.jdbcstat.record.instrument.FieldInterfaces;
import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Defines the hook types in the package {@code java.sql}, which every driver can see, whatever its loader or module.
 * Adding to the boot class path instead would make the JVM warn and give up the application's CDS archive.
 */
final class HookInstaller {
    private static final String PREFIX = "java.sql.Jdbcstat";
    private static final List<String> TYPES = List.of(
            "Call",
            "ConnectionFields",
            "StatementFields",
            "ResultFields",
            "StandIn",
            "ConnectionMethods",
            "Probe",
            "TaskProbe",
            "Handover",
            "Hooks",
            "EntryProbe",
            "EntryHooks");

    private HookInstaller() {}

    /** Null if no agent has started in this JVM. */
    static @Nullable String argumentsOfRunningAgent() throws ReflectiveOperationException {
        try {
            return (String)
                    Class.forName(PREFIX + "Handover").getField("arguments").get(null);
        } catch (ClassNotFoundException first) {
            return null;
        }
    }

    static void install(Instrumentation instrumentation, Module sql) throws IOException, IllegalAccessException {
        // Opened to our own loader alone: the package stays closed to the application.
        Map<String, Set<Module>> opens = Map.of("java.sql", Set.of(HookInstaller.class.getModule()));
        instrumentation.redefineModule(sql, Set.of(), Map.of(), opens, Set.of(), Map.of());
        MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(Statement.class, MethodHandles.lookup());
        for (String type : TYPES) {
            String resource = (PREFIX + type).replace('.', '/') + ".class";
            try (InputStream in = HookInstaller.class.getClassLoader().getResourceAsStream(resource)) {
                byte[] classFile = Objects.requireNonNull(in, resource).readAllBytes();
                lookup.defineClass(type.endsWith("Fields") ? FieldInterfaces.hidden(classFile) : classFile);
            }
        }
    }
}
