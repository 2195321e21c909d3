package io.jdbcstat.record.probe;

import io.jdbcstat.event.Detail;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.Call;
import io.jdbcstat.hook.StandIn;
import io.jdbcstat.record.probe.connection.Connections;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import io.jdbcstat.record.probe.state.WeakIdentityMap;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * Records a {@code COPY} through pgjdbc's own interface as one execution, from its start until the server has answered.
 *
 * <p>No frame stays open meanwhile. The application supplies or takes the data, and may run other SQL to do so.
 */
@SuppressWarnings("ReferenceEquality")
record Copies(
        Status status,
        Clock clock,
        ThreadTable threads,
        Connections connections,
        Executions executions,
        WeakIdentityMap<Copies.Copy> byOperation) {
    private static final String COMPLETE = "COPY ";

    /** What the server logs for a cancelled one; the driver throws nothing. */
    private static final String QUERY_CANCELED = "57014";

    /** One that has started. */
    static final class Copy extends Call {
        private final Execution execution;
        private final long startNanos;
        private boolean recorded;

        Copy(Execution execution, long startNanos) {
            super(execution.frame);
            this.execution = execution;
            this.startNanos = startNanos;
        }
    }

    @Nullable
    Copy start(Object manager, String sql) {
        Policy policy = status.policy;
        if (policy.off) {
            executions.miss(null);
            return null;
        }
        status.noteUse();
        ThreadState thread = threads.current();
        ConnectionState connection = connectionOf(manager, thread);
        Frame frame =
                connection == ConnectionState.IGNORED ? null : Nesting.forExecution(thread, manager, connection, false);
        if (frame == null) {
            return null;
        }
        StandIn fields = new StandIn();
        Execution execution =
                executions.start(frame, fields, fields, sql, executions.contextOf(frame, fields, sql), policy);
        return new Copy(execution, clock.nanoTime());
    }

    private ConnectionState connectionOf(Object manager, ThreadState thread) {
        Frame hiding = Nesting.forHousekeeping(thread, ConnectionState.IGNORED, false);
        if (hiding == null) {
            return ConnectionState.IGNORED;
        }
        hiding.open = true;
        try {
            return connections.introducedBehind(manager);
        } finally {
            hiding.open = false;
        }
    }

    void started(Copy copy, @Nullable Object operation, @Nullable Throwable failure) {
        copy.frame.open = false;
        if (operation == null) {
            finish(copy, 0, failure);
        } else {
            byOperation.putIfAbsent(operation, copy);
        }
    }

    /** With neither the server's answer nor a failure, it was cancelled. */
    void ended(Object operation, @Nullable String answer, @Nullable Throwable failure) {
        Copy copy = byOperation.get(operation);
        if (copy == null || copy.recorded) {
            return;
        }
        if (answer == null || failure != null) {
            finish(copy, 0, failure != null ? failure : new SQLException("cancelled", QUERY_CANCELED));
        } else {
            finish(copy, answer.startsWith(COMPLETE) ? Long.parseLong(answer.substring(COMPLETE.length())) : 0, null);
        }
    }

    private void finish(Copy copy, long rows, @Nullable Throwable failure) {
        copy.recorded = true;
        Execution started = copy.execution;
        started.connection.state = ConnectionState.IDLE;
        Policy policy = status.policy;
        if (policy.off) {
            executions.miss(null);
            return;
        }
        Frame frame = Nesting.forExecution(threads.current(), copy, started.connection, false);
        if (frame == null) {
            return;
        }
        // It is drawn again, since this may be another thread.
        Execution execution = executions.draw(frame, started.context, policy);
        execution.startNanos = copy.startNanos;
        execution.stackWeight = Math.max(execution.stackWeight, started.stackWeight);
        execution.detail().cpuNanos = Detail.NO_CPU_TIME;
        executions.finish(execution, rows, failure);
        executions.recorder().outbox().sendIfShortLived(frame.thread);
    }
}
