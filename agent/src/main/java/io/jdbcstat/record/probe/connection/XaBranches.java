package io.jdbcstat.record.probe.connection;

import io.jdbcstat.event.Database;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.DataSourceState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.util.Objects;
import javax.transaction.xa.XAResource;
import org.jspecify.annotations.Nullable;

/**
 * Follows the transactions that a driver's {@code XAResource} begins and ends. Drivers do that in ways of their own: by
 * SQL, by {@code commit}, or below JDBC. So all that happens inside these calls is hidden, and the calls alone count.
 *
 * <p>The resources of pools and transaction managers are passed over. They lead to a driver's, or to a plain commit.
 */
@SuppressWarnings("ReferenceEquality")
public record XaBranches(
        Status status,
        Clock clock,
        ThreadTable threads,
        Connections connections,
        Transactions transactions,
        WeakIdentityMap<XaBranches.Resource> resources) {

    /** What is known of one resource. A transaction manager calls it from one thread at a time. */
    public static final class Resource {
        private ConnectionState connection = ConnectionState.IGNORED;

        /** Between {@code start} and {@code end}, when auto-commit is off whatever it was before. */
        private boolean associated;

        private boolean manualCommitBefore;

        /** It joined another resource's branch, and will not be told of its end. */
        private boolean guest;

        private @Nullable Prepared prepared;
    }

    /** A branch between its two phases. Its connection is free by then. */
    private record Prepared(Database database, long startedAt, int statements, long prepareNanos) {}

    public @Nullable Frame before(Object xaResource, String method) {
        Resource resource = resourceOf(xaResource);
        ThreadState thread = threads.current();
        Frame frame = resource == null ? null : Nesting.forHousekeeping(thread, ConnectionState.IGNORED, false);
        if (resource == null || frame == null) {
            return null;
        }
        ConnectionState connection = resource.connection;
        boolean rollsBack = method.equals("rollback");
        frame.startNanos = clock.nanoTime();
        frame.ownsConnection =
                connection.inBranch && (rollsBack || method.equals("commit") || method.equals("prepare"));
        if (frame.ownsConnection) {
            if (connection.inTransaction && !status.policy.off) {
                transactions.chargeGap(thread, connection, frame.startNanos);
            }
            connection.usedBy(thread);
            connection.startedAt = frame.startNanos;
            connection.state = rollsBack ? ConnectionState.ROLLING_BACK : ConnectionState.COMMITTING;
        }
        return frame;
    }

    /** Null unless it comes from the makers of the connection that it holds. */
    private @Nullable Resource resourceOf(Object xaResource) {
        Resource known = resources.get(xaResource);
        if (known != null) {
            return known;
        }
        Object physical = connections.physical(xaResource);
        String vendor = DataSourceState.vendorOf(xaResource.getClass().getName());
        return physical != null && physical.getClass().getName().startsWith(vendor)
                ? resources.putIfAbsent(xaResource, new Resource())
                : null;
    }

    /** {@code detail} is the call's flags, whether a commit is in one phase, or the vote of a prepare. */
    public void after(Frame frame, Object xaResource, String method, @Nullable Object detail, boolean failed) {
        Resource resource = Objects.requireNonNull(resources.get(xaResource));
        if (frame.ownsConnection) {
            resource.connection.state = ConnectionState.IDLE;
            resource.connection.idleSince = clock.nanoTime();
        }
        int flags = detail instanceof Integer number ? number : XAResource.TMNOFLAGS;
        switch (method) {
            case "start" -> {
                if (!failed) {
                    // Only now: Derby takes a new connection for each branch.
                    start(resource, connections.introducedBehind(xaResource), flags);
                }
            }
            case "end" -> {
                dissociate(resource);
                if (resource.guest) {
                    leave(resource);
                }
            }
            case "prepare" -> {
                if (failed || flags == XAResource.XA_RDONLY) {
                    endOpen(frame, xaResource, resource, true, failed);
                } else if (resource.connection.inBranch) {
                    prepare(frame, resource);
                }
            }
            case "commit", "rollback" -> {
                boolean secondPhase = detail instanceof Boolean onePhase ? !onePhase : !resource.connection.inBranch;
                if (secondPhase) {
                    endPrepared(frame, xaResource, resource, method.equals("commit"), failed);
                } else {
                    endOpen(frame, xaResource, resource, method.equals("commit"), failed);
                }
            }
            default -> {} // Recovery's queries are only hidden.
        }
    }

    private static void start(Resource resource, ConnectionState connection, int flags) {
        if (connection == ConnectionState.IGNORED) {
            return;
        }
        dissociate(resource);
        resource.connection = connection;
        resource.guest = flags == XAResource.TMJOIN && !connection.inBranch;
        resource.associated = true;
        resource.manualCommitBefore = connection.manualCommit;
        connection.manualCommit = true;
        connection.managed = true;
        connection.inBranch = true;
    }

    private static void dissociate(Resource resource) {
        if (resource.associated) {
            resource.associated = false;
            resource.connection.manualCommit = resource.manualCommitBefore;
        }
    }

    private static void leave(Resource resource) {
        dissociate(resource);
        resource.guest = false;
        resource.connection.inBranch = false;
        resource.connection.inTransaction = false;
    }

    private void prepare(Frame frame, Resource resource) {
        ConnectionState connection = resource.connection;
        resource.prepared = new Prepared(
                connection.database(),
                connection.transactionStartedAt,
                connection.inTransaction ? connection.transactionStatements : 0,
                clock.nanoTime() - frame.startNanos);
        leave(resource);
    }

    private void endOpen(Frame frame, Object xaResource, Resource resource, boolean committed, boolean failed) {
        if (!resource.connection.inBranch) {
            endUnseen(frame, xaResource, resource, committed, failed);
            return;
        }
        if (!status.policy.off) {
            transactions.ended(frame.thread, resource.connection, committed, frame.startNanos, failed);
        }
        leave(resource);
    }

    private void endPrepared(Frame frame, Object xaResource, Resource resource, boolean committed, boolean failed) {
        Prepared branch = resource.prepared;
        resource.prepared = null;
        if (branch == null) {
            endUnseen(frame, xaResource, resource, committed, failed);
        } else {
            send(frame, branch, committed, failed);
        }
    }

    /** Of a branch whose work we did not see, as in recovery. */
    private void endUnseen(Frame frame, Object xaResource, Resource resource, boolean committed, boolean failed) {
        ConnectionState connection = resource.connection != ConnectionState.IGNORED
                ? resource.connection
                : connections.introducedBehind(xaResource);
        send(frame, new Prepared(connection.database(), 0, 0, 0), committed, failed);
    }

    private void send(Frame frame, Prepared branch, boolean committed, boolean failed) {
        if (!status.policy.off) {
            long now = clock.nanoTime();
            long nanos = now - frame.startNanos + branch.prepareNanos;
            long length = branch.statements == 0 ? 0 : now - branch.startedAt;
            transactions.send(
                    frame.thread,
                    branch.database,
                    Transactions.headerOf(committed, failed),
                    nanos,
                    length,
                    branch.statements);
        }
    }
}
