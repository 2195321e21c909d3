package io.jdbcstat.probe;

import io.jdbcstat.handoff.Database;
import io.jdbcstat.handoff.Detail;
import io.jdbcstat.handoff.Policy;
import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Switchboard;
import io.jdbcstat.handoff.Tally;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.StatementFields;
import org.jspecify.annotations.Nullable;

/**
 * The hot path: one draw, at most two clock reads and at most one sample for each execute call.
 *
 * <p>{@link #start} and {@link #finish} are long on purpose. HotSpot does not inline a method of over 325 bytes, which
 * keeps their many rare branches out of the driver's compiled code: each one would recompile it when first taken.
 */
@SuppressWarnings("ReferenceEquality")
record Executions(
        Switchboard switchboard,
        Ticker ticker,
        Callers callers,
        SeriesCache cache,
        Recorder recorder,
        CostlyProbes probes,
        Transactions transactions) {

    /** The frame for an execution that counts, not yet started. */
    private @Nullable Frame claim(Object statement, StatementFields fields, Policy policy) {
        Session session = (Session) fields.jdbcstat$owner();
        if (session == Session.IGNORED) {
            return null;
        }
        if (session == null) {
            switchboard.noteUse();
            session = callers.get().stray();
        }
        Caller caller = callers.at(session);
        Frame frame = Nesting.forExecution(caller, statement, session, policy);
        if (frame != null) {
            frame.assign(Frame.EXECUTE, session, policy);
            if (session.embedded && policy.tracksNested) {
                frame.statement = statement;
            }
        }
        return frame;
    }

    /** The whole cost of an execution while recording is off. */
    void miss(@Nullable StatementFields fields) {
        if (!switchboard.missedWhileOff) {
            switchboard.missedWhileOff = true;
        }
        if (fields != null) {
            takePending(fields);
            if (fields.jdbcstat$owner() instanceof Session session && session.inTransaction) {
                // This may be its COMMIT.
                Transactions.forget(session);
            }
        }
    }

    private Series seriesOf(Frame frame, StatementFields fields, @Nullable String sql) {
        if (sql == null && fields.jdbcstat$text() instanceof Series prepared) {
            if (prepared.replacement != null) {
                fields.jdbcstat$text(prepared.current());
            }
            return prepared;
        }
        Database database = databaseOf(frame.session);
        if (sql == null) {
            return cache.unknown(frame.caller, database);
        }
        Series series = cache.ofText(frame.caller, sql, database);
        int fetchSize = fields.jdbcstat$number();
        if (series.fetchSize != fetchSize && fetchSize != 0 && !(fields.jdbcstat$text() instanceof Series)) {
            series.fetchSize = fetchSize;
        }
        return series;
    }

    /** The series that a text is recorded under in this frame. */
    Series resolve(Frame frame, Series series) {
        return (frame.toplevel ? series : cache.nested(frame.caller, series)).current();
    }

    /**
     * Starts an execution; null if it does not count.
     *
     * @param batchText the first text of a plain statement's batch
     */
    @Nullable
    Frame start(
            Object statement,
            StatementFields fields,
            @Nullable String sql,
            @Nullable Series batchText,
            long batchEntries,
            Policy policy) {
        Frame frame = claim(statement, fields, policy);
        if (frame == null) {
            return null;
        }
        Caller caller = frame.caller;
        Series series = resolve(frame, batchText != null ? batchText : seriesOf(frame, fields, sql));
        if (frame.series != series) {
            frame.series = series;
        }
        frame.batchEntries = batchEntries;
        frame.permit = 0;
        frame.muted = series.isMuted(policy);

        long random = caller.nextRandom();
        long threshold = policy.auto ? series.threshold : policy.threshold;
        boolean drawn = Caller.isDrawn(random, threshold);
        Object pending = takePending(fields);
        frame.random = (int) random;
        frame.threshold = threshold;
        frame.drawn = (policy.auto || (pending == null && frame.toplevel)) ? drawn : sharedDraw(frame, pending, drawn);
        frame.timedEvenIfSkipped = series.timed || threshold == Policy.ALWAYS || batchEntries != 0;
        frame.timed = frame.drawn || frame.timedEvenIfSkipped;
        frame.probeWeight = frame.drawn && !frame.muted ? probes.weigh(series, random) : 0;

        Session session = frame.session;
        frame.startTick = ticker.tick;
        long now = ticker.coarseNanos;
        frame.startCoarseNanos = now;
        if (session.manualCommit || session.inTransaction || series.boundary != null) {
            transactions.statementComing(frame);
        }
        if (frame.toplevel && batchEntries == 0 && !frame.muted) {
            caller.repeats.executed(session, series, now, probes);
        }
        if (frame.timed) {
            if (frame.probeWeight != 0) {
                frame.startCpuNanos = probes.cpuNanos();
            }
            now = ticker.nanoTime();
            frame.startNanos = now;
        }
        if (frame.ownsSession) {
            if (session.inTransaction) {
                transactions.statementStarts(frame, now);
            }
            session.startExecuting(series, caller, now);
        }
        return frame;
    }

    /** At a numeric rate, a statement follows the one that it runs inside, or the draw of its prepare. */
    private static boolean sharedDraw(Frame frame, @Nullable Object pending, boolean ownDraw) {
        Policy policy = frame.policy;
        Frame outer = frame.outer;
        while (outer != null && outer.role != Frame.EXECUTE) {
            outer = outer.outer;
        }
        if (!frame.toplevel && outer != null && outer.policy.drawnAtPrepare == policy.drawnAtPrepare) {
            return outer.drawn;
        }
        return pending == policy.drawnAtPrepare || (pending != policy.skippedAtPrepare && ownDraw);
    }

    /**
     * Ends an execution and records it.
     *
     * @return what its results belong to: the sample, or the series if it was skipped; null if it does not count
     */
    @Nullable
    Object finish(Frame frame, long rows, boolean fetching, boolean resultsFollow, @Nullable Throwable failure) {
        if (frame.role == Frame.SHORTCUT) {
            frame.expand();
        }
        assert frame.role == Frame.EXECUTE : "not an execution";
        assert frame.timed || !frame.drawn : "drawn but not timed";
        assert frame.batchEntries == 0 : "a batch ends in Batches";
        long elapsed = stop(frame);
        if (frame.series.boundary != null && frame.ownsSession && !frame.delegated) {
            transactions.boundaryPassed(frame, failure);
        }
        if (frame.muted || frame.delegated) {
            return null;
        }
        Series series = frame.series;
        Policy policy = frame.policy;
        Caller caller = frame.caller;
        boolean ordinary = frame.threshold == Policy.ALWAYS
                && frame.drawn
                && frame.probeWeight == 0
                && failure == null
                && elapsed < policy.slowNanos
                && recorder.takesAsItIs(series);
        Sample sample = ordinary ? new Sample(series, elapsed, 1) : sample(frame, series, elapsed, failure);
        if (frame.permit == 0 && frame.outer == null && !frame.session.inTransaction && series.allowsShortcut(policy)) {
            permitRepeats(frame);
        }
        if (sample == null) {
            return series;
        }
        assert sample.weight >= 1 : "a sample stands at least for itself";
        sample.rows = rows;
        sample.resultsFollow = resultsFollow;
        if (fetching) {
            Fetches.open(sample, frame.random);
        }
        return recorder.send(caller, sample, policy.auto) ? sample : series;
    }

    /** Until the next tick, the same again may take the {@link Shortcut}. */
    private static void permitRepeats(Frame frame) {
        Policy policy = frame.policy;
        if (frame.threshold == Policy.ALWAYS) {
            frame.permit = policy.id + 1;
            return;
        }
        Tally tally = policy.auto ? Recorder.openTally(frame.caller, frame.series) : null;
        if (frame.tally != tally) {
            frame.tally = tally;
        }
        frame.permit = policy.auto && tally == null ? 0 : policy.id;
    }

    /** Returns the elapsed time, or {@link Sample#UNMEASURED}. */
    long stop(Frame frame) {
        long end = frame.timed ? ticker.nanoTime() : 0;
        frame.statement = null;
        if (frame.ownsSession) {
            Session session = frame.session;
            session.state = Session.IDLE;
            session.touch(ticker);
            session.idleSinceIsExact = frame.timed;
            if (frame.timed) {
                session.idleSince = end;
            }
        }
        return frame.timed ? end - frame.startNanos : Sample.UNMEASURED;
    }

    /** The sample for an execution, not yet sent; null if it is skipped. */
    @Nullable
    Sample sample(Frame frame, Series series, long measured, @Nullable Throwable failure) {
        boolean auto = frame.policy.auto;
        // Drawn and skipped executions must pass the same test, or the slow ones would be over- or underweighted.
        boolean slow = auto
                && (frame.timedEvenIfSkipped
                        ? measured >= Recorder.SLOW_NANOS
                        : ticker.outlastedPeriod(frame.startTick));
        boolean outlier = slow || failure != null;
        Sample sample;
        if (outlier) {
            sample = recorder.alone(series, frame.timed ? measured : estimateElapsed(frame));
        } else if (auto) {
            sample = recorder.adaptively(frame.caller, series, frame.threshold, frame.drawn, measured);
        } else {
            sample = recorder.atFixedRate(series, frame.threshold, frame.drawn, measured);
        }
        if (sample != null && (outlier || frame.probeWeight != 0 || sample.elapsedNanos >= frame.policy.slowNanos)) {
            addDetail(frame, sample, outlier && frame.threshold != Policy.ALWAYS, failure);
        }
        return sample;
    }

    private long estimateElapsed(Frame frame) {
        return ticker.outlastedPeriod(frame.startTick)
                ? ticker.estimateElapsed(frame.startTick, frame.startCoarseNanos)
                : Sample.UNMEASURED;
    }

    /** An outlier among thinned executions is recorded without a draw, so its stack must not depend on one either. */
    private void addDetail(Frame frame, Sample sample, boolean outlier, @Nullable Throwable failure) {
        Detail detail = sample.detail();
        Series series = sample.series;
        if (frame.probeWeight != 0) {
            detail.cpuNanos = probes.cpuNanosSince(frame.startCpuNanos);
            detail.cpuWeight =
                    outlier ? (double) frame.probeWeight * Policy.ALWAYS / frame.threshold : frame.probeWeight;
        }
        detail.probeWeight =
                outlier ? probes.weigh(series, series.outlierProbes, frame.caller.nextRandom()) : frame.probeWeight;
        if (detail.probeWeight != 0) {
            detail.stack = probes.stack();
            series.hasCallSite = true;
            frame.session.lastSite = CostlyProbes.siteOf(detail.stack);
        }
        if (failure != null) {
            detail.sqlstate = Failures.sqlstate(failure);
            if (!frame.timed) {
                sample.series.timed = true;
            }
        }
        if (sample.elapsedNanos >= frame.policy.slowNanos) {
            detail.slowThread = frame.caller.name();
            if (detail.stack == null) {
                detail.stack = probes.evidence(sample.elapsedNanos >= Recorder.SLOW_NANOS);
            }
        }
    }

    static Database databaseOf(Session session) {
        Database database = session.database;
        return database != null ? database : Database.UNKNOWN;
    }

    static @Nullable Object takePending(StatementFields fields) {
        Object pending = fields.jdbcstat$pending();
        if (pending != null) {
            fields.jdbcstat$pending(null);
        }
        return pending;
    }
}
