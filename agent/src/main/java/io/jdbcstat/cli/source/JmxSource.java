package io.jdbcstat.cli.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.jdbcstat.publish.jmx.JmxPublisher;
import io.jdbcstat.stats.Snapshot;
import io.jdbcstat.stats.StatementKey;
import io.jdbcstat.stats.StatementStats;
import io.jdbcstat.stats.format.SnapshotJson;
import io.jdbcstat.stats.migration.Migration;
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
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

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

    /** An agent of release 0.1.0 holds its table and, while it answers, about three copies of the text. */
    private static final int OLD_DUMP_TIMES_MEMORY = 4;

    private final String name;
    private final JMXConnector connector;
    private final long beanDeadline;
    private @Nullable Boolean readsInPieces;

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
        return Migration.of(read(false));
    }

    @Override
    public Snapshot snapshotWithStacks() {
        return Migration.of(read(true));
    }

    public void set(String setting, String value) {
        invoke("set", setting, value);
    }

    public void reset() {
        invoke("reset");
    }

    /** Returns false if no statement has this id. An older agent knows the statement by its own ids. */
    public boolean resetStatement(String queryId) {
        Snapshot stored = read(false);
        Migration migration = new Migration();
        migration.apply(stored);
        List<String> ids = stored.statements().stream()
                .map(StatementStats::key)
                .filter(key -> key.hexId().equals(queryId)
                        || migration.newKey(key).hexId().equals(queryId))
                .map(StatementKey::hexId)
                .distinct()
                .toList();
        ids.forEach(id -> invoke("resetStatement", id));
        return !ids.isEmpty();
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

    private Snapshot read(boolean withStacks) {
        if (readsInPieces == null) {
            readsInPieces = call(
                    "dump",
                    (server, bean) -> Arrays.stream(server.getMBeanInfo(bean).getOperations())
                            .anyMatch(operation -> operation.getName().equals("openDump")));
        }
        try {
            return SnapshotJson.read(readsInPieces ? inPieces(withStacks) : whole(withStacks));
        } catch (IOException e) {
            throw new SourceException(name + ": " + e.getMessage(), e);
        }
    }

    /** Fetches all before any is parsed, since the agent serves no other dump meanwhile. */
    private InputStream inPieces(boolean withStacks) {
        Object id = invoke("openDump", withStacks);
        List<InputStream> pieces = new ArrayList<>();
        byte[] piece;
        do {
            piece = (byte[]) invoke("readDump", id);
            pieces.add(new ByteArrayInputStream(piece));
        } while (piece.length > 0);
        return new SequenceInputStream(Collections.enumeration(pieces));
    }

    /** From an agent of release 0.1.0, which does not look whether the text fits. */
    private InputStream whole(boolean withStacks) {
        if (call("dump", JmxSource::wouldRunOutOfHeap)) {
            throw new SourceException(name + " runs an older agent, which would fill its heap to answer;"
                    + " restart it with this jar, or " + SourceException.USE_HTTP);
        }
        Object json = withStacks ? invoke("dumpActivityJson", true) : invoke("dumpJson");
        return new ByteArrayInputStream(json.toString().getBytes(UTF_8));
    }

    private static boolean wouldRunOutOfHeap(MBeanServerConnection server, ObjectName bean)
            throws JMException, IOException {
        var heap = (CompositeData) server.getAttribute(new ObjectName("java.lang:type=Memory"), "HeapMemoryUsage");
        var info = (CompositeData) server.getAttribute(bean, "Info");
        long max = (Long) heap.get("max");
        return max > 0 && (Long) info.get("memory_bytes") * OLD_DUMP_TIMES_MEMORY > max;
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
            throw failure("refused " + operation, e, "see its stderr, and use the jar of the agent's own version");
        } catch (IOException e) {
            throw failure("does not answer", e, "check that it still runs");
        }
    }

    private SourceException failure(String what, Exception cause, String cure) {
        return new SourceException(name + " " + what + ": " + SourceException.reason(cause) + "; " + cure, cause);
    }
}
