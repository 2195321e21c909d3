package io.jdbcstat.record.probe;

import io.jdbcstat.event.Context;
import io.jdbcstat.event.Event;
import io.jdbcstat.event.Tally;
import io.jdbcstat.event.queue.Clock;
import io.jdbcstat.event.queue.Policy;
import io.jdbcstat.event.queue.Status;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.StatementFields;
import io.jdbcstat.record.probe.connection.Connections;
import io.jdbcstat.record.probe.state.ConnectionState;
import io.jdbcstat.record.probe.state.Frame;
import io.jdbcstat.record.probe.state.Nesting;
import io.jdbcstat.record.probe.state.Outbox;
import io.jdbcstat.record.probe.state.Sampler;
import io.jdbcstat.record.probe.state.ThreadState;
import io.jdbcstat.record.probe.state.ThreadTable;
import org.jspecify.annotations.Nullable;

/** Ties each new statement to its connection and its text. The text is looked up when it first runs. */
@SuppressWarnings("ReferenceEquality")
record Prepares(
        Status status,
        Clock clock,
        ThreadTable threads,
        Connections connections,
        Executions executions,
        Outbox outbox) {
    @Nullable
    Frame before(Object connection, ConnectionFields fields) {
        ConnectionState state = connections.stateOf(connection, fields);
        Policy policy = status.policy;
        if (state == ConnectionState.IGNORED || needsNoFrame(state, policy)) {
            return null;
        }
        Frame frame = Nesting.forHousekeeping(threads.at(state), state, true);
        if (frame != null) {
            frame.timed = policy.tracksPlanning;
            if (frame.timed) {
                frame.startNanos = clock.nanoTime();
            }
        }
        return frame;
    }

    /** With recording off there is no SQL of the driver's to hide, and a driver's own connection is no wrapper. */
    private static boolean needsNoFrame(ConnectionState state, Policy policy) {
        return policy.off && state.connectSeen;
    }

    void after(
            @Nullable Frame frame,
            Object connection,
            @Nullable ConnectionFields fields,
            @Nullable String sql,
            StatementFields statement) {
        if (frame != null && !frame.delegated) {
            adopt(frame.connection, connection, sql, statement);
            if (frame.timed && sql != null) {
                recordPlan(frame, statement, clock.nanoTime() - frame.startNanos);
            }
        } else if (frame == null
                && fields != null
                && fields.jdbcstat$state() instanceof ConnectionState state
                && needsNoFrame(state, status.policy)) {
            adopt(state, connection, sql, statement);
        } else {
            disown(frame, connection, statement);
        }
    }

    private void adopt(ConnectionState state, Object connection, @Nullable String sql, StatementFields statement) {
        if (!state.listed || !state.isDatabaseKnown()) {
            status.noteUse();
            connections.introduce(connection, state);
        }
        // All are set, because a driver's cache may hand out a used object.
        statement.jdbcstat$owner(state);
        statement.jdbcstat$sql(sql);
        statement.jdbcstat$context(state.madeIn());
        statement.jdbcstat$pending(null);
        statement.jdbcstat$entries(0);
        statement.jdbcstat$fetchSize(0);
    }

    /** A wrapper's statement, or the driver's own. If this was an inner overload, the outer one sets it right. */
    private void disown(@Nullable Frame frame, Object connection, StatementFields statement) {
        if (frame != null) {
            connections.markWrapper(connection, frame.connection);
        }
        if (statement.jdbcstat$owner() == null) {
            statement.jdbcstat$owner(ConnectionState.IGNORED);
        }
    }

    private void recordPlan(Frame frame, StatementFields statement, long elapsed) {
        Policy policy = status.policy;
        Frame outer = frame.outer;
        frame.toplevel = outer == null || !outer.runsApplicationCode();
        if (policy.off || (!frame.toplevel && !policy.tracksNested)) {
            return;
        }
        ThreadState thread = frame.thread;
        Context context = executions.contextOf(frame, statement, null);
        if (frame.toplevel) {
            outbox.keepUp(thread, policy);
        }
        if (policy.mutes(context)) {
            return;
        }
        // Prepares have no percentiles, so under auto none needs to stand for others.
        long header = Event.PREPARE | (Event.is(thread.weight, Event.SCALED) ? thread.weight : Event.ALONE);
        if (thread.mode == Sampler.SENDS && outbox.add(thread, header, context, 0, elapsed, 0) != null) {
            return;
        }
        Tally tally = Event.is(header, Event.SCALED) ? null : outbox.tallyOf(thread, Event.PREPARE, context.subject);
        if (tally == null) {
            context.noteMissed(1);
        } else {
            Outbox.count(thread, tally, elapsed);
        }
    }
}
