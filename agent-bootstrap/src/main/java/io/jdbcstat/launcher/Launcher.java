package io.jdbcstat.launcher;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationTargetException;
import java.net.URISyntaxException;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The agent's entry points. They start the real thing by name, in a class loader of its own. */
public final class Launcher {
    private Launcher() {}

    public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
        startAgent(arguments, instrumentation, false);
    }

    public static void agentmain(@Nullable String arguments, Instrumentation instrumentation) {
        startAgent(arguments, instrumentation, true);
    }

    private static void startAgent(@Nullable String arguments, Instrumentation instrumentation, boolean attached) {
        try {
            // From JAVA_TOOL_OPTIONS, the command line's own JVM would take the agent's port and overwrite its files.
            if (!attached && isOurMain()) {
                return;
            }
            AgentJar jar = jarForThisJava();
            String need = jar.unmetNeed();
            if (need != null) {
                jar.close();
                System.err.println("[jdbcstat] nothing is recorded: the agent " + need);
                return;
            }
            AgentLoader.forAgent(jar)
                    .loadClass("io.jdbcstat.agent.AgentMain")
                    .getMethod("start", String.class, Instrumentation.class, boolean.class)
                    .invoke(null, arguments == null ? "" : arguments, instrumentation, attached);
        } catch (Throwable failure) {
            // Anything thrown from premain would abort the JVM.
            Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : failure;
            System.err.println("[jdbcstat] could not start, so nothing is recorded: " + cause);
        }
    }

    /** The command {@code run} cannot know which Javas will start, so it offers the other jar too. */
    private static AgentJar jarForThisJava() throws IOException, URISyntaxException {
        String lowered = System.getProperty("io.jdbcstat.java8-jar");
        return lowered != null && AgentJar.JAVA < 17 ? new AgentJar(new File(lowered)) : AgentJar.ours();
    }

    /** Whether this JVM was started as {@code java -jar} on some copy of our jar. */
    private static boolean isOurMain() {
        // Java 8 adds the agents' jars to the class path.
        String classPath = System.getProperty("java.class.path", "").split(File.pathSeparator, -1)[0];
        if (!classPath.endsWith(".jar")
                || !System.getProperty("sun.java.command", "").startsWith(classPath)) {
            return false;
        }
        try (JarFile jar = new JarFile(classPath, false)) {
            Manifest manifest = jar.getManifest();
            return manifest != null
                    && CommandLauncher.class
                            .getName()
                            .equals(manifest.getMainAttributes().getValue("Main-Class"));
        } catch (IOException unreadable) {
            return false;
        }
    }
}
