package io.jdbcstat.cli.source;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.jdbcstat.publish.jmx.JmxPublisher;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.Span;
import io.jdbcstat.stats.format.SnapshotJson;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import javax.management.InstanceNotFoundException;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** An agent's MBean. */
public final class JmxSource implements Source {
    private interface Call<T> {
        T on(MBeanServerConnection server, ObjectName bean) throws JMException, IOException;
    }

    /** The bean appears within two seconds of the MBean server, which our own connection may just have created. */
    private static final int REMOTE_WAIT_SECONDS = 3;

    /** Here the agent is known to run, so it is worth waiting out a busy machine. */
    private static final int LOCAL_WAIT_SECONDS = 20;

    private static final int POLL_MS = 50;

    /** What the releases whose bean does not name its version call themselves. */
    private static final String FIRST_VERSION = "0.1.0";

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
        var source = new JmxSource(url, url, false, user == null ? Map.of() : Map.of(JMXConnector.CREDENTIALS, login));
        try {
            SourceException.requireThisRelease(url, source.agentVersion());
            return source;
        } catch (SourceException e) {
            source.close();
            throw e;
        }
    }

    @Override
    public Snapshot snapshot() {
        return read("openDump", false);
    }

    @Override
    public Snapshot period(Span span) {
        return read("openPeriodDump", span.from().toString(), span.to().toString());
    }

    @Override
    public Snapshot withHistory() {
        return read("openHistoryDump");
    }

    @Override
    public Snapshot snapshotWithStacks() {
        return read("openDump", true);
    }

    public void set(String setting, String value) {
        invoke("set", setting, value);
    }

    public void reset() {
        invoke("reset");
    }

    /** Returns false if no statement has this id. */
    public boolean resetStatement(String queryId) {
        boolean known = snapshot().statements().stream()
                .anyMatch(row -> row.key().hexId().equals(queryId));
        if (known) {
            invoke("resetStatement", queryId);
        }
        return known;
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

    private String agentVersion() {
        Object version = call("its version", (server, bean) -> server.getMBeanInfo(bean))
                .getDescriptor()
                .getFieldValue(JmxPublisher.VERSION_FIELD);
        return Objects.toString(version, FIRST_VERSION);
    }

    private Snapshot read(String opening, Object... arguments) {
        try {
            return SnapshotJson.read(inPieces(invoke(opening, arguments)));
        } catch (IOException e) {
            throw new SourceException(name + ": " + e.getMessage(), e);
        }
    }

    /** Fetches all before any is parsed, since the agent serves no other dump meanwhile. */
    private InputStream inPieces(Object id) {
        List<InputStream> pieces = new ArrayList<>();
        byte[] piece;
        do {
            piece = (byte[]) invoke("readDump", id);
            pieces.add(new ByteArrayInputStream(piece));
        } while (piece.length > 0);
        return new SequenceInputStream(Collections.enumeration(pieces));
    }

    private Object invoke(String operation, Object... arguments) {
        String[] signature = Arrays.stream(arguments)
                .map(argument -> argument instanceof Boolean ? "boolean" : String.class.getName())
                .toArray(String[]::new);
        return call(operation, (server, bean) -> server.invoke(bean, operation, arguments, signature));
    }

    private <T> T call(String operation, Call<T> call) {
        try {
            ObjectName bean = new ObjectName(JmxPublisher.OBJECT_NAME);
            var server = connector.getMBeanServerConnection();
            while (System.nanoTime() - beanDeadline < 0 && !server.isRegistered(bean)) {
                LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MS));
            }
            return call.on(server, bean);
        } catch (InstanceNotFoundException e) {
            throw new SourceException(
                    name + " has no MBean " + JmxPublisher.OBJECT_NAME + "; start it with -javaagent:jdbcstat.jar", e);
        } catch (SecurityException e) {
            throw failure("denied " + operation, e, "log in with readwrite access, which JMX asks of any operation");
        } catch (JMException | JMRuntimeException e) {
            if (e.getCause() instanceof IllegalStateException refusal) {
                // The agent's own words, which name the cause.
                throw new SourceException(name + " refused " + operation + ": " + SourceException.reason(refusal), e);
            }
            throw failure("refused " + operation, e, "see its stderr");
        } catch (IOException e) {
            throw failure("does not answer", e, "check that it still runs");
        }
    }

    private SourceException failure(String what, Exception cause, String cure) {
        return new SourceException(name + " " + what + ": " + SourceException.reason(cause) + "; " + cure, cause);
    }
}
