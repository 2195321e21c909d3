package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Sessions;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ConnectionFields;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/** Ties each new statement to its session and its text, so that executing it looks nothing up. */
@SuppressWarnings("ReferenceEquality")
record Prepares(
        Switchboard switchboard,
        Ticker ticker,
        Sessions sessions,
        Callers callers,
        Connections connections,
        SeriesCache cache,
        Recorder recorder) {

    @Nullable
    Frame before(Object connection, ConnectionFields fields) {
        Session session = connections.sessionOf(connection, fields);
        if (session == Session.IGNORED) {
            return null;
        }
        Policy policy = switchboard.policy;
        Frame frame = Nesting.forHousekeeping(callers.at(session), session, true, policy);
        if (frame != null) {
            frame.drawn = false;
            if (policy.tracksPlanning) {
                drawForPlanning(frame);
            }
        }
        return frame;
    }

    private void drawForPlanning(Frame frame) {
        Frame outer = frame.outer;
        frame.toplevel = outer == null || !outer.runsApplicationCode();
        frame.drawn = (outer != null && !frame.toplevel && !frame.policy.auto)
                ? outer.drawn
                : Caller.isDrawn(frame.caller.nextRandom(), frame.policy.threshold);
        if (frame.drawn) {
            frame.startNanos = ticker.nanoTime();
        }
    }

    void after(@Nullable Frame frame, Object connection, @Nullable String sql, StatementFields statement) {
        if (frame == null || frame.delegated) {
            disown(frame, connection, statement);
            return;
        }
        long elapsed = frame.drawn ? ticker.nanoTime() - frame.startNanos : 0;
        Session session = frame.session;
        Database database = session.database != null ? session.database : connections.discover(connection, session);
        if (!session.listed) {
            switchboard.noteUse();
            sessions.list(connection, session);
        }
        // All are set, because a driver's cache may hand out a used object.
        Series series = sql == null ? null : cache.ofPrepared(frame.caller, sql, database, session.series);
        statement.jdbcstat$owner(session);
        statement.jdbcstat$text(series);
        statement.jdbcstat$number(0);
        Executions.takePending(statement);
        if (series != null && frame.policy.tracksPlanning) {
            statement.jdbcstat$pending(frame.drawn ? frame.policy.drawnAtPrepare : frame.policy.skippedAtPrepare);
            recordPlan(frame, series, elapsed);
        }
    }

    /** A wrapper's statement, or the driver's own. If this was an inner overload, the outer one sets it right. */
    private void disown(@Nullable Frame frame, Object connection, StatementFields statement) {
        if (frame != null) {
            connections.markWrapper(connection, frame.session);
        }
        if (statement.jdbcstat$owner() == null) {
            statement.jdbcstat$owner(Session.IGNORED);
        }
    }

    private void recordPlan(Frame frame, Series text, long elapsed) {
        Policy policy = frame.policy;
        if (!frame.toplevel && !policy.tracksNested) {
            return;
        }
        Series series = (frame.toplevel ? text : cache.nested(frame.caller, text)).current();
        long threshold = policy.auto ? series.threshold : policy.threshold;
        boolean drawn = policy.auto ? Caller.isDrawn(frame.caller.nextRandom(), threshold) : frame.drawn;
        Sample sample = series.isMuted(policy) ? null : recorder.atFixedRate(series, threshold, drawn, elapsed);
        if (sample != null) {
            sample.detail().plan = true;
            recorder.sendExtra(frame.caller, sample);
        }
    }
}
