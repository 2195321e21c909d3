package io.jdbcstat.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.jdbcstat.format.SnapshotJson;
import io.jdbcstat.jmx.JmxPublisher;
import io.jdbcstat.snapshot.Snapshot;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** An agent's MBean. */
public final class JmxSource implements Source {
    /** The bean appears within two seconds of the MBean server, which our own connection may just have created. */
    private static final int REMOTE_WAIT_SECONDS = 3;

    /** Here the agent is known to run, so it is worth waiting out a busy machine. */
    private static final int LOCAL_WAIT_SECONDS = 20;

    private static final int POLL_MS = 50;

    private final String name;
    private final JMXConnector connector;
    private final long beanDeadline;

    @SuppressWarnings("BanJNDI") // The URL is the user's own choice, as in JConsole.
    private JmxSource(String name, String url, boolean local, Map<String, ?> environment) {
        this.name = name;
        try {
            RmiSockets.use(local);
            connector = JMXConnectorFactory.connect(new JMXServiceURL(url), environment);
        } catch (SecurityException e) {
            throw new SourceException(
                    name + " refused the login: " + SourceException.reason(e) + "; set JMX_USER and JMX_PASSWORD", e);
        } catch (IOException | IllegalArgumentException | ClassCastException e) {
            String cure = local
                    ? "run the command inside its container, or " + SourceException.USE_HTTP
                    : "check the URL, which is usually service:jmx:rmi:///jndi/rmi://HOST:PORT/jmxrmi";
            throw new SourceException("cannot connect to " + name + ": " + SourceException.reason(e) + "; " + cure, e);
        }
        beanDeadline = System.nanoTime() + SECONDS.toNanos(local ? LOCAL_WAIT_SECONDS : REMOTE_WAIT_SECONDS);
    }

    static JmxSource local(String name, String url) {
        return new JmxSource(name, url, true, Map.of());
    }

    /** The login comes from the environment, since anyone can read a command line. */
    static JmxSource remote(String url) {
        String user = System.getenv("JMX_USER");
        String[] login = {user, Objects.requireNonNullElse(System.getenv("JMX_PASSWORD"), "")};
        return new JmxSource(url, url, false, user == null ? Map.of() : Map.of(JMXConnector.CREDENTIALS, login));
    }

    @Override
    public Snapshot snapshot() {
        return parse(invoke("dumpJson"));
    }

    @Override
    public Snapshot snapshotWithStacks() {
        return parse(invoke("dumpActivityJson", true));
    }

    public void set(String setting, String value) {
        invoke("set", setting, value);
    }

    public void reset() {
        invoke("reset");
    }

    public void resetStatement(String queryId) {
        invoke("resetStatement", queryId);
    }

    public void resetMinMax() {
        invoke("resetMinMax");
    }

    @Override
    public void close() {
        try {
            connector.close();
        } catch (IOException gone) {
            // The work is done, and a JVM that has ended since needs no goodbye.
        }
    }

    private String invoke(String operation, Object... arguments) {
        String[] signature = Arrays.stream(arguments)
                .map(argument -> argument instanceof Boolean ? "boolean" : String.class.getName())
                .toArray(String[]::new);
        try {
            ObjectName bean = new ObjectName(JmxPublisher.OBJECT_NAME);
            var server = connector.getMBeanServerConnection();
            while (System.nanoTime() - beanDeadline < 0 && !server.isRegistered(bean)) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MS));
            }
            return String.valueOf(server.invoke(bean, operation, arguments, signature));
        } catch (InstanceNotFoundException e) {
            throw new SourceException(
                    name + " has no MBean " + JmxPublisher.OBJECT_NAME + "; start it with -javaagent:jdbcstat.jar", e);
        } catch (SecurityException e) {
            throw failure("denied " + operation, e, "log in with readwrite access, which JMX asks of any operation");
        } catch (JMException | JMRuntimeException e) {
            throw failure("refused " + operation, e, "see its stderr, and use the jar of the agent's own version");
        } catch (IOException e) {
            throw failure("does not answer", e, "check that it still runs");
        }
    }

    private Snapshot parse(String json) {
        try {
            return SnapshotJson.read(new ByteArrayInputStream(json.getBytes(UTF_8)));
        } catch (IOException e) {
            throw new SourceException(name + ": " + e.getMessage(), e);
        }
    }

    private SourceException failure(String what, Exception cause, String cure) {
        return new SourceException(name + " " + what + ": " + SourceException.reason(cause) + "; " + cure, cause);
    }
}
