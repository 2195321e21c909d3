package io.jdbcstat.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A JVM on this machine, through the attach API. */
public final class LocalJvm implements AutoCloseable {
    private static final String VERSION_PROPERTY = "jdbcstat-agent.version";

    /** Up to JDK 24, a JVM drops a request whose argument is longer, without a word. */
    private static final int MAX_ARGUMENT_BYTES = 1024;

    private static final int JAVA_OF_THE_MAIN_JAR = 17;

    private final LocalProcess process;
    private final VirtualMachine machine;

    private LocalJvm(LocalProcess process, VirtualMachine machine) {
        this.process = process;
        this.machine = machine;
    }

    static LocalJvm attach(LocalProcess process) {
        if (LocalProcess.HAS_PROC) {
            new AttachCheck(process).requireAnswer();
        } else if (!announced().containsKey(process.pid())) {
            throw process.refusal("is not a JVM, or belongs to another user; list the JVMs with ps");
        }
        try {
            return new LocalJvm(process, VirtualMachine.attach(Long.toString(process.pid())));
        } catch (AttachNotSupportedException | IOException e) {
            throw new SourceException(
                    "cannot attach to " + process + ": " + SourceException.reason(e)
                            + "; run the command as its user and drop -XX:+DisableAttachMechanism, or "
                            + SourceException.USE_HTTP,
                    e);
        }
    }

    /** The JVMs that publish performance counters, each with its main class or jar and its arguments. */
    static Map<Long, String> announced() {
        Map<Long, String> commands = new HashMap<>();
        for (VirtualMachineDescriptor jvm : VirtualMachine.list()) {
            commands.put(Long.valueOf(jvm.id()), jvm.displayName());
        }
        return commands;
    }

    /** Null if no agent runs there. */
    public @Nullable String agentVersion() {
        try {
            return machine.getSystemProperties().getProperty(VERSION_PROPERTY);
        } catch (IOException e) {
            throw new SourceException(
                    process + " did not answer: " + SourceException.reason(e) + "; check with ps that it still runs",
                    e);
        }
    }

    /** Like {@link #attach}, but first refuses what would make {@link #startAgent} fail. */
    static LocalJvm attachToLoad(LocalProcess process, String settings) {
        Path jar = jarFor(process);
        if (jar.toString().contains("=")) {
            throw new SourceException("a JVM cannot load an agent from a path with '=': " + jar + "; move the jar");
        }
        if ((jar + "=" + settings).getBytes(UTF_8).length > MAX_ARGUMENT_BYTES) {
            throw new SourceException("the jar's path and the settings are over the " + MAX_ARGUMENT_BYTES
                    + " bytes that a JVM accepts; put the settings in a file and give config=FILE");
        }
        if (LocalProcess.HAS_PROC && process.isJvm() && !process.hasAgentThread()) {
            new AttachCheck(process).requireLoad(jar);
        }
        return attach(process);
    }

    /** The jar for Java 8 runs on every Java, so it also goes to one whose version is unknown. */
    private static Path jarFor(LocalProcess process) {
        Optional<Integer> java = process.javaVersion();
        if (java.isEmpty()) {
            return OurJars.forJava8().orElseGet(OurJars::own);
        }
        if (java.get() >= JAVA_OF_THE_MAIN_JAR || process.hasAgentThread()) {
            return OurJars.own();
        }
        return OurJars.forJava8()
                .orElseThrow(() -> process.refusal("runs Java " + java.get() + ", which needs " + OurJars.FOR_JAVA_8
                        + "; put that beside " + OurJars.own()));
    }

    /** Loads the agent, and returns the version that it reports once it runs. */
    public String startAgent(String settings) {
        try {
            machine.loadAgent(jarFor(process).toString(), settings);
        } catch (AgentLoadException | AgentInitializationException | IOException e) {
            // Java 8 and later ones word success differently, and each takes the other's for a failure.
            if (!"0".equals(e.getMessage()) && agentVersion() == null) {
                throw new SourceException(
                        process + " did not load the agent: " + SourceException.reason(e) + "; it needs"
                                + " java.instrument, dynamic agents allowed, and a jar that its user can read",
                        e);
            }
        }
        String version = agentVersion();
        if (version == null) {
            throw process.refusal(
                    "loaded the agent, which did not start; its stderr has a [jdbcstat] line that says why");
        }
        return version;
    }

    /** Starts JMX for local clients, but only where an agent runs, and returns its URL. */
    String startManagement() {
        String version = agentVersion();
        if (version == null) {
            throw process.refusal("runs without the jdbcstat agent; load it with: attach " + process.pid());
        }
        SourceException.requireThisRelease(process, version);
        try {
            return machine.startLocalManagementAgent();
        } catch (IOException e) {
            throw new SourceException(
                    process + " cannot start JMX: " + SourceException.reason(e)
                            + "; add the module jdk.management.agent to its runtime, or " + SourceException.USE_HTTP,
                    e);
        }
    }

    @Override
    public void close() {
        try {
            machine.detach();
        } catch (IOException e) {
            throw new SourceException("cannot detach from " + process + ": " + SourceException.reason(e), e);
        }
    }

    @Override
    public String toString() {
        return process.toString();
    }
}
