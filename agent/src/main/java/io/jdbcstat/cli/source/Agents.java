package io.jdbcstat.cli.source;

import java.util.Locale;

/** Reaches a running agent over JMX. It names no class of an optional module, so it loads on any runtime. */
public final class Agents {
    private Agents() {}

    /** Connects to the agent in a local process, or behind a JMX URL. */
    public static JmxSource connect(String name) {
        SourceException.requireName(name);
        if (isJmxUrl(name)) {
            SourceException.requireModule("java.management.rmi", "a JMX URL");
            return JmxSource.remote(name);
        }
        if (!isPid(name)) {
            throw new SourceException(name
                    + " is no process id or service:jmx: URL; files and http:// are read-only, so find the id with ps");
        }
        SourceException.requireModule("java.management.rmi", "a process id");
        try (LocalJvm jvm = LocalJvm.attach(process(name))) {
            return JmxSource.local(jvm.toString(), jvm.startManagement());
        }
    }

    /** Opens a local JVM, with or without an agent, in order to load this one. */
    public static LocalJvm attachToLoad(String pid, String settings) {
        return LocalJvm.attachToLoad(process(pid), settings);
    }

    private static LocalProcess process(String pid) {
        SourceException.requireName(pid);
        if (!isPid(pid)) {
            throw new SourceException(pid + " is no process id; find it with ps");
        }
        SourceException.requireModule("jdk.attach", "a process id");
        return LocalProcess.of(pid);
    }

    static boolean isPid(String name) {
        return name.matches("[0-9]+");
    }

    static boolean isJmxUrl(String name) {
        return name.toLowerCase(Locale.ROOT).startsWith("service:jmx:");
    }
}
