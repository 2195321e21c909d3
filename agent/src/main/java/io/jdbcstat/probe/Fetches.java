package io.jdbcstat.probe;

import io.jdbcstat.handoff.Sample;
import io.jdbcstat.handoff.Series;
import io.jdbcstat.handoff.Session;
import io.jdbcstat.handoff.Ticker;
import io.jdbcstat.hook.ResultFields;
import io.jdbcstat.hook.StatementFields;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Follows an execution's results as the application receives them: rows, update counts and the time inside {@code
 * next}.
 *
 * <p>Timing every row would cost more than most drivers take to deliver it. So measured time earns a few timed calls,
 * which covers every call of a fetch that waits for a server; other calls are timed one in 64, at random, and weighted.
 */
record Fetches(Ticker ticker, Callers callers, Recorder recorder) {
    private static final long NOT_FOLLOWED = 0;
    private static final long UNTIMED = 1;
    private static final long SKIPPED = 2;

    /** Set in a time that is passed on, so that it is none of the values above. */
    private static final long TIME_MARK = 4;

    /** Each 16 µs measured pays for one timed call. */
    private static final int NANOS_PER_CALL_SHIFT = 14;

    private static final int ONE_IN_SHIFT = 6;

    static void open(Sample sample, int random) {
        sample.fetching = true;
        sample.fetchRandom = random;
        earnTimedCalls(sample, sample.elapsedNanos);
    }

    static void follow(ResultFields result, Session session, Object execution) {
        result.jdbcstat$source(session);
        result.jdbcstat$execution(execution);
    }

    long beforeNext(ResultFields result) {
        Session session = (Session) result.jdbcstat$source();
        if (session == null) {
            return NOT_FOLLOWED;
        }
        session.state = Session.INSIDE_NEXT;
        return result.jdbcstat$execution() instanceof Sample sample ? beforeRecordedNext(sample) : SKIPPED;
    }

    private long beforeRecordedNext(Sample sample) {
        if (sample.insideNext) {
            // An override calling its super method.
            return NOT_FOLLOWED;
        }
        sample.insideNext = true;
        sample.fetchRandom = sample.fetchRandom * 0x2C9277B5 + 0x3C6EF35F;
        boolean timed = sample.timedFetchesLeft > 0 || sample.fetchRandom >>> (Integer.SIZE - ONE_IN_SHIFT) == 0;
        return timed ? ticker.nanoTime() | TIME_MARK : UNTIMED;
    }

    void afterNext(ResultFields result, long entry, boolean hasRow, @Nullable Throwable failure) {
        Session session = (Session) result.jdbcstat$source();
        if (session == null) {
            return;
        }
        session.state = hasRow ? Session.BETWEEN_ROWS : Session.IDLE;
        session.touch(ticker);
        if (entry != SKIPPED && result.jdbcstat$execution() instanceof Sample sample) {
            afterRecordedNext(sample, session, entry, hasRow);
        }
        if (!hasRow) {
            if (failure != null) {
                countFailure(result.jdbcstat$execution(), failure);
            }
            unfollow(result);
        }
    }

    private void afterRecordedNext(Sample sample, Session session, long entry, boolean hasRow) {
        sample.insideNext = false;
        if (entry != UNTIMED) {
            addTime(sample, session, entry);
        }
        if (hasRow) {
            sample.rows++;
            resendIfDetached(sample);
        } else {
            close(sample);
        }
    }

    void closed(ResultFields result) {
        Session session = (Session) result.jdbcstat$source();
        if (session == null) {
            return;
        }
        // A driver closes the last result set from inside the next execution.
        if (session.state != Session.EXECUTING) {
            session.state = Session.IDLE;
        }
        if (result.jdbcstat$execution() instanceof Sample sample) {
            sample.insideNext = false;
            close(sample);
        }
        unfollow(result);
    }

    private void close(Sample sample) {
        // The aggregator takes the counts as final once it sees the flag.
        VarHandle.releaseFence();
        sample.fetching = false;
        resendIfDetached(sample);
    }

    private static void unfollow(ResultFields result) {
        result.jdbcstat$source(null);
        result.jdbcstat$execution(null);
    }

    void resultSetReceived(StatementFields statement, ResultFields result) {
        Object execution = statement.jdbcstat$pending();
        if (execution instanceof Sample sample) {
            if (sample.resultTaken) {
                return;
            }
            sample.resultTaken = true;
            open(sample, (int) callers.get().nextRandom());
            sample.detached = true;
        } else if (!(execution instanceof Series)) {
            return;
        }
        follow(
                result,
                statement.jdbcstat$owner() instanceof Session own
                        ? own
                        : callers.get().stray(),
                execution);
    }

    void updateCountReceived(StatementFields statement, long count) {
        if (count > 0 && statement.jdbcstat$pending() instanceof Sample sample && !sample.resultTaken) {
            sample.resultTaken = true;
            sample.rows += count;
            recorder.sendExtra(callers.get(), sample);
        }
    }

    static void setFetchSize(StatementFields statement, int rows) {
        if (statement.jdbcstat$text() instanceof Series prepared) {
            Series series = prepared.current();
            if (series.fetchSize != rows) {
                series.fetchSize = rows;
            }
        } else {
            statement.jdbcstat$number(rows);
        }
    }

    static void movedToNextResult(StatementFields statement) {
        if (statement.jdbcstat$pending() instanceof Sample sample) {
            sample.resultTaken = false;
        }
    }

    private void addTime(Sample sample, Session session, long start) {
        long end = ticker.nanoTime();
        long nanos = Math.max(0, end - start);
        if (sample.timedFetchesLeft > 0) {
            sample.timedFetchesLeft--;
        } else {
            nanos <<= ONE_IN_SHIFT;
        }
        sample.fetchNanos += nanos;
        earnTimedCalls(sample, nanos);
        session.idleSince = end;
    }

    private static void earnTimedCalls(Sample sample, long nanos) {
        long earned = nanos >> NANOS_PER_CALL_SHIFT;
        if (earned > 0) {
            sample.timedFetchesLeft = (short) Math.min(Short.MAX_VALUE, sample.timedFetchesLeft + earned);
        }
    }

    private void resendIfDetached(Sample sample) {
        if (sample.detached) {
            sample.detached = false;
            if (!recorder.sendExtra(callers.get(), sample)) {
                sample.detached = true;
            }
        }
    }

    private void countFailure(@Nullable Object execution, Throwable failure) {
        Series series = execution instanceof Sample sample ? sample.series : (Series) execution;
        if (series != null) {
            Sample error = recorder.alone(series, Sample.UNMEASURED);
            error.weight = 0;
            error.detail = Failures.detailOf(Failures.sqlstate(failure));
            recorder.sendExtra(callers.get(), error);
        }
    }
}
