package io.jdbcstat.agent;

import io.jdbcstat.common.Release;
import io.jdbcstat.common.log.Log;
import io.jdbcstat.common.settings.Settings;
import java.io.IOException;
import java.lang.instrument.Instrumentation;

/** Starts the agent, once. It must not name a hook type, since those exist only after {@link HookInstaller} has run. */
public final class AgentMain {
    /** Set in a JVM whose agent is running; the command line reads it through the attach API. */
    private static final String VERSION_PROPERTY = "jdbcstat-agent.version";

    private AgentMain() {}

    public static void start(String arguments, Instrumentation instrumentation, boolean attached)
            throws IOException, ReflectiveOperationException {
        Log log = new Log();
        Module sql = ModuleLayer.boot().findModule("java.sql").orElse(null);
        if (sql == null) {
            log.warn("this runtime has no java.sql module, so there is nothing to record");
            return;
        }
        String running = HookInstaller.argumentsOfRunningAgent();
        if (running != null) {
            if (!arguments.isBlank() && !arguments.equals(running)) {
                log.warn("already running, so the settings of this second copy are ignored");
            }
            return;
        }
        Settings settings = Settings.load(arguments, log);
        HookInstaller.install(instrumentation, sql);
        Pipeline.start(arguments, settings, Release.VERSION, instrumentation, attached, log);
        System.setProperty(VERSION_PROPERTY, Release.VERSION);
    }
}
