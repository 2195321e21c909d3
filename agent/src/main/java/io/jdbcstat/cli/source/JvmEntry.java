package io.jdbcstat.cli.source;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A JVM that this user can see.
 *
 * @param agent whether jdbcstat runs in it; null if that cannot be told
 * @param main the main class or jar, without its arguments, which may hold a password
 */
public record JvmEntry(long pid, String user, @Nullable Boolean agent, String main) {
    /** All but this one. On Linux, none of them is signalled or spoken to. */
    public static List<JvmEntry> list() {
        SourceException.requireModule("jdk.attach", "ps");
        Map<Long, String> commands = LocalJvm.announced();
        return ProcessHandle.allProcesses()
                .filter(handle -> !handle.equals(ProcessHandle.current()))
                .map(LocalProcess::new)
                .filter(process -> LocalProcess.HAS_PROC ? process.isJvm() : commands.containsKey(process.pid()))
                .map(process -> of(process, commands.getOrDefault(process.pid(), "")))
                .sorted(Comparator.comparingLong(JvmEntry::pid))
                .toList();
    }

    private static JvmEntry of(LocalProcess process, String command) {
        String main = command.isBlank() ? process.executable() : command.split(" ", 2)[0];
        return new JvmEntry(process.pid(), process.user(), hasAgent(process), main);
    }

    private static @Nullable Boolean hasAgent(LocalProcess process) {
        if (LocalProcess.HAS_PROC) {
            return process.hasAgentThread();
        }
        try (LocalJvm jvm = LocalJvm.attach(process)) {
            return jvm.agentVersion() != null;
        } catch (SourceException unreachable) {
            return null;
        }
    }
}
